#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "base/files/file.hpp"

namespace gamesum {

using Keys = std::vector<std::uint64_t>;
inline constexpr std::uint64_t key_bytes = sizeof(std::uint64_t);

// Distinct keys in sorted runs, taken off from the least in batches. A batch comes unsorted: that
// leaves only copying to do here, in order, and the comparisons to any thread.
class SortedRuns {
 public:
  // The keys at hand, then those that are still in the file.
  struct Run {
    Keys keys;
    std::size_t next = 0;
    std::uint64_t file_next = 0;
    std::uint64_t file_end = 0;
  };

  // It reads at most `bytes` of the file at a time.
  SortedRuns(std::vector<Run> runs, const File* file, std::uint64_t bytes);

  [[nodiscard]] Keys take_below(std::uint64_t bound);

  // About `count` keys; none only at the end.
  [[nodiscard]] Keys take_about(std::size_t count);

 private:
  using Head = std::pair<std::uint64_t, std::size_t>;  // a run's next key, and its number

  [[nodiscard]] bool refill(Run& run) const;
  [[nodiscard]] std::size_t pop_run();
  void move_below(std::size_t number, std::uint64_t bound, Keys& batch);

  std::vector<Run> runs_;
  const File* file_;
  std::uint64_t keys_per_read_;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads_;
};

}  // namespace gamesum
