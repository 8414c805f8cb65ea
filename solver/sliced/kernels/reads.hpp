// What each segment of a slab reads within the slab. Away from the slab's near sides all segments
// read alike, so the reads are listed once for each pattern.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/plan/plan.hpp"

namespace gamesum::sliced {

using Segment = std::uint32_t;

struct Read {
  std::int32_t segments_back = 0;
  std::uint32_t source = 0;
};

struct ReadSource {
  std::size_t plane = 0;
  std::int64_t row_distance = 0;
};

class SlabReads {
 public:
  SlabReads(const Plan& plan, const Blocks& blocks);

  [[nodiscard]] std::uint32_t pattern(Segment segment) const { return patterns_[segment]; }
  [[nodiscard]] ReadSource source(Read read) const { return sources_[read.source]; }

  // Those of `count` consecutive planes; in each, the outermost dimension's come first.
  [[nodiscard]] std::span<const Read> of(Segment segment, std::size_t plane,
                                         std::size_t count = 1) const {
    const std::size_t first = patterns_[segment] * planes_ + plane;
    return {reads_.data() + starts_[first], reads_.data() + starts_[first + count]};
  }

 private:
  std::size_t planes_;
  std::vector<std::uint32_t> patterns_;  // by segment
  std::vector<ReadSource> sources_;
  std::vector<Read> reads_;
  std::vector<std::size_t> starts_{0};  // by pattern, then by plane
};

}  // namespace gamesum::sliced
