#pragma once

#include <cstdint>
#include <functional>

namespace gamesum {

// What one call may use. No result depends on it.
struct Options {
  // With 0, the call runs in the caller's oneTBB arena, which by default has the cores that the
  // process may use. No call changes oneTBB's global limit, which bounds any other number.
  unsigned threads = 0;

  std::uint64_t memory = 0;  // bytes; 0: what the machine and the cgroup have free

  // Called often with the share of the work that is done, which is 0 while a game is built. Calls
  // come from any thread, but never overlap. If it returns false, the call throws Cancelled.
  std::function<bool(double)> progress;
};

}  // namespace gamesum
