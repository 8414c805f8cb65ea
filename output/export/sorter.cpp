// An external merge sort. Each thread fills a buffer of its own, and a full buffer goes to disk as
// one sorted run.
#include "output/export/sorter.hpp"

#include <oneapi/tbb/parallel_for_each.h>

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>

#include "base/files/bytes.hpp"
#include "graph/model/coordinates.hpp"

namespace gamesum {

PositionSorter::PositionSorter(const Product& game, const Expression* where, Resources resources,
                               std::filesystem::path scratch)
    : game_(game),
      where_(where),
      resources_(std::move(resources)),
      scratch_(std::move(scratch)),
      buffer_keys_(std::clamp<std::uint64_t>(
          resources_.memory / resources_.thread_count() / number_bytes, 1, game.size())) {}

std::uint64_t PositionSorter::bytes_wanted(const Product& game, unsigned threads,
                                           std::uint64_t spare) {
  constexpr std::uint64_t least_per_thread = std::uint64_t{1} << 18;
  constexpr std::uint64_t most = std::uint64_t{1} << 30;
  const std::uint64_t for_all = std::min(game.size(), most) * number_bytes * threads;
  return std::min(for_all, std::max(least_per_thread * threads, std::min(spare / 4 * 3, most)));
}

void PositionSorter::take(const Slab& slab) {
  constexpr std::size_t positions_per_batch = 4096;
  Keys buffer;
  if (!idle_buffers_.try_pop(buffer)) buffer.reserve(buffer_keys_);
  std::vector<PositionId> positions;
  for_each_set_bit(slab.words, [&](std::uint64_t bit) {
    positions.push_back(slab.layout.position_at({slab.number, bit}));
    if (positions.size() == positions_per_batch) add(positions, buffer);
  });
  add(positions, buffer);
  idle_buffers_.push(std::move(buffer));
}

void PositionSorter::add(std::vector<PositionId>& positions, Keys& buffer) {
  if (where_ != nullptr) where_->keep_where_true(positions);
  for (const PositionId position : positions) {
    if (buffer.size() == buffer_keys_) spill(buffer);
    buffer.push_back(sort_key(game_, position));
  }
  positions.clear();
}

void PositionSorter::spill(Keys& buffer) {
  boost::sort::pdqsort(buffer.begin(), buffer.end());
  std::unique_lock lock(mutex_);
  if (!file_) file_ = File::scratch(scratch_);
  const std::uint64_t first = runs_.empty() ? 0 : runs_.back().file_end;
  runs_.push_back({.file_next = first, .file_end = first + buffer.size()});
  lock.unlock();
  file_->write_at(first * number_bytes, chars_of(std::span(buffer)));
  buffer.clear();
}

// If any run is on disk, they all go there, which frees the memory for reading them back.
void PositionSorter::finish() {
  const bool on_disk = file_.has_value();
  resources_.run([&] {
    tbb::parallel_for_each(
        idle_buffers_.unsafe_begin(), idle_buffers_.unsafe_end(), [&](Keys& buffer) {
          on_disk ? spill(buffer) : boost::sort::pdqsort(buffer.begin(), buffer.end());
        });
  });
  for (Keys buffer; idle_buffers_.try_pop(buffer);) {
    if (!buffer.empty()) runs_.push_back({.keys = std::exchange(buffer, {})});
  }
  for (Run& run : runs_) {
    if (refill(run)) heads_.emplace(run.keys.front(), &run);
  }
}

bool PositionSorter::refill(Run& run) const {
  if (run.next < run.keys.size()) return true;
  if (run.file_next == run.file_end) return false;
  const auto keys_per_read =
      std::clamp<std::uint64_t>(resources_.memory / 2 / number_bytes / runs_.size(), 8, 1 << 15);
  run.keys.resize(std::min(keys_per_read, run.file_end - run.file_next));
  const std::span<char> bytes = writable_chars_of(std::span(run.keys));
  if (file_->read_at(run.file_next * number_bytes, bytes) != bytes.size()) {
    throw BadInput(file_->name() + " was cut short");
  }
  run.file_next += run.keys.size();
  run.next = 0;
  return true;
}

PositionSorter::Run& PositionSorter::pop_run() {
  Run& run = *heads_.top().second;
  heads_.pop();
  return run;
}

// Also puts the run back among the heads, unless it is used up.
void PositionSorter::move_below(Run& run, std::uint64_t bound, Keys& batch) {
  while (refill(run)) {
    for (; run.next < run.keys.size(); ++run.next) {
      const std::uint64_t key = run.keys[run.next];
      if (key >= bound) return heads_.emplace(key, &run);
      batch.push_back(key);
    }
  }
}

// Each round lowers a bound until no run has more than its share of keys below it.
Keys PositionSorter::take_about(std::size_t count) {
  Keys batch;
  std::vector<Run*> reached;
  while (!heads_.empty() && batch.size() < count) {
    const std::size_t share = count / 2 / heads_.size();
    std::uint64_t bound = UINT64_MAX;
    for (reached.clear(); !heads_.empty() && heads_.top().first < bound;) {
      const Run& run = *reached.emplace_back(&pop_run());
      bound = std::min(bound, run.keys[std::min(run.next + share, run.keys.size() - 1)] + 1);
    }
    for (Run* run : reached) move_below(*run, bound, batch);
  }
  return batch;
}

}  // namespace gamesum
