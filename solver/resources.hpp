#pragma once

#include <cstdint>
#include <functional>
#include <limits>

#include "gamesum/error.hpp"
#include "graph/function_ref.hpp"

namespace gamesum {

// What a piece of work may use, and whom it keeps informed. No result depends on it.
struct Resources {
  unsigned threads = 0;  // 0: the cores that the process may use

  // The bytes that the work may hold at once, beyond the game's components.
  std::uint64_t memory = std::numeric_limits<std::uint64_t>::max();

  // Called often, from any thread, with the share of the work that is done. False stops the work.
  std::function<bool(double)> progress;

  // Throws Cancelled if `progress` says so.
  void report(double share_done) const {
    if (progress && !progress(share_done)) throw Cancelled("interrupted");
  }

  // Throws TooLarge, naming `what` and both sizes, if `bytes` is more than `memory`.
  void require(double bytes, const char* what) const;

  // What is left beside something that holds so many bytes.
  [[nodiscard]] Resources less(double bytes) const;

  [[nodiscard]] unsigned thread_count() const;

  // Runs `work` so that the oneTBB algorithms in it use `thread_count()` threads.
  void run(FunctionRef<void()> work) const;
};

}  // namespace gamesum
