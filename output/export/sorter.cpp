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
          resources_.memory / resources_.thread_count() / key_bytes, 1, game.size())) {}

std::uint64_t PositionSorter::bytes_wanted(const Product& game, unsigned threads,
                                           std::uint64_t spare) {
  constexpr std::uint64_t least_per_thread = std::uint64_t{1} << 18;
  constexpr std::uint64_t most = std::uint64_t{1} << 30;
  const std::uint64_t for_all = std::min(game.size(), most) * key_bytes * threads;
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
  const std::uint64_t first = spilled_.empty() ? 0 : spilled_.back().file_end;
  spilled_.push_back({.file_next = first, .file_end = first + buffer.size()});
  lock.unlock();
  file_->write_at(first * key_bytes, chars_of(std::span(buffer)));
  buffer.clear();
}

// If any run is on disk, they all go there, which frees the memory for reading them back.
SortedRuns PositionSorter::finish() {
  const bool on_disk = file_.has_value();
  resources_.run([&] {
    tbb::parallel_for_each(
        idle_buffers_.unsafe_begin(), idle_buffers_.unsafe_end(), [&](Keys& buffer) {
          on_disk ? spill(buffer) : boost::sort::pdqsort(buffer.begin(), buffer.end());
        });
  });
  std::vector<SortedRuns::Run> runs = spilled_;
  for (Keys buffer; idle_buffers_.try_pop(buffer);) {
    if (!buffer.empty()) runs.push_back({.keys = std::exchange(buffer, {})});
  }
  return {std::move(runs), on_disk ? &*file_ : nullptr, resources_.memory / 2};
}

}  // namespace gamesum
