// What each cell of a slab reads within the slab. Away from the slab's near sides all cells read
// alike, so the reads are listed once for each pattern.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/plan.hpp"

namespace gamesum::sliced {

using Cell = std::uint32_t;

struct Read {
  std::int32_t cells_back = 0;
  std::uint32_t source = 0;
};

struct ReadSource {
  std::size_t channel = 0;
  std::int64_t row_distance = 0;
};

class SlabReads {
 public:
  SlabReads(const Plan& plan, const Blocks& blocks);

  [[nodiscard]] std::uint32_t pattern(Cell cell) const { return patterns_[cell]; }
  [[nodiscard]] ReadSource source(Read read) const { return sources_[read.source]; }

  // Those of `count` consecutive channels; in each, the outermost dimension's come first.
  [[nodiscard]] std::span<const Read> of(Cell cell, std::size_t channel,
                                         std::size_t count = 1) const {
    const std::size_t first = patterns_[cell] * channels_ + channel;
    return {reads_.data() + starts_[first], reads_.data() + starts_[first + count]};
  }

 private:
  std::size_t channels_;
  std::vector<std::uint32_t> patterns_;  // by cell
  std::vector<ReadSource> sources_;
  std::vector<Read> reads_;
  std::vector<std::size_t> starts_{0};  // by pattern, then by channel
};

}  // namespace gamesum::sliced
