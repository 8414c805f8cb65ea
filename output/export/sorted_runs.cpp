#include "output/export/sorted_runs.hpp"

#include <algorithm>
#include <limits>

#include "base/files/bytes.hpp"
#include "gamesum/error.hpp"

namespace gamesum {

SortedRuns::SortedRuns(std::vector<Run> runs, const File* file, std::uint64_t bytes)
    : runs_(std::move(runs)),
      file_(file),
      keys_per_read_(std::clamp<std::uint64_t>(
          bytes / key_bytes / std::max<std::size_t>(runs_.size(), 1), 8, 1 << 15)) {
  for (std::size_t number = 0; number < runs_.size(); ++number) {
    if (refill(runs_[number])) heads_.emplace(runs_[number].keys.front(), number);
  }
}

bool SortedRuns::refill(Run& run) const {
  if (run.next < run.keys.size()) return true;
  if (run.file_next == run.file_end) return false;
  run.keys.resize(std::min(keys_per_read_, run.file_end - run.file_next));
  const std::span<char> bytes = writable_chars_of(std::span(run.keys));
  if (file_->read_at(run.file_next * key_bytes, bytes) != bytes.size()) {
    throw BadInput(file_->name() + " was cut short");
  }
  run.file_next += run.keys.size();
  run.next = 0;
  return true;
}

std::size_t SortedRuns::pop_run() {
  const std::size_t number = heads_.top().second;
  heads_.pop();
  return number;
}

// Also puts the run back among the heads, unless it is used up.
void SortedRuns::move_below(std::size_t number, std::uint64_t bound, Keys& batch) {
  for (Run& run = runs_[number]; refill(run);) {
    for (; run.next < run.keys.size(); ++run.next) {
      const std::uint64_t key = run.keys[run.next];
      if (key >= bound) return heads_.emplace(key, number);
      batch.push_back(key);
    }
  }
}

Keys SortedRuns::take_below(std::uint64_t bound) {
  Keys batch;
  while (!heads_.empty() && heads_.top().first < bound) move_below(pop_run(), bound, batch);
  return batch;
}

// Each round lowers a bound until no run has more than its share of keys below it.
Keys SortedRuns::take_about(std::size_t count) {
  Keys batch;
  std::vector<std::size_t> reached;
  while (!heads_.empty() && batch.size() < count) {
    const std::size_t share = count / 2 / heads_.size();
    std::uint64_t bound = std::numeric_limits<std::uint64_t>::max();
    for (reached.clear(); !heads_.empty() && heads_.top().first < bound;) {
      const Run& run = runs_[reached.emplace_back(pop_run())];
      bound = std::min(bound, run.keys[std::min(run.next + share, run.keys.size() - 1)] + 1);
    }
    for (const std::size_t number : reached) move_below(number, bound, batch);
  }
  return batch;
}

}  // namespace gamesum
