// The taps whose source lies in the slab itself, compiled to word offsets. Slabs are alike, so
// one program serves many, and the kernels do no index arithmetic and check no bounds.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/plan/batches.hpp"
#include "solver/sliced/plan/plan.hpp"

namespace gamesum::sliced {

// From the start of a slab's first plane or, for a source, from the segment that reads it.
using WordOffset = std::int32_t;

// ORs one row into another, `distance` bits further on.
struct ShiftedOr {
  WordOffset target = 0;
  WordOffset source = 0;
  std::int64_t distance = 0;
};

// One plane of a batch of segments that do not read each other. The kernels take them a line at a
// time, and copies of the last segment fill the last line.
struct Stage {
  std::uint32_t plane = 0;
  std::uint32_t segments = 0;
  std::uint32_t sources = 0;  // the length of its part of that list
  std::uint32_t shifted_ors = 0;
};

// The stages use up the other lists in order.
struct Program {
  std::vector<Stage> stages;
  std::vector<WordOffset> segments;
  std::vector<WordOffset> sources;  // line by line, as LineSources reads them
  std::vector<WordOffset>
      places;  // if rows are split: for each segment, the words before it in its row
  std::vector<WordOffset>
      running_ors;  // for each segment of a P stage, its place in each running OR
  std::vector<ShiftedOr> shifted_ors;
};

// The segments of a line mostly read at the same offsets, which are then listed and loaded once.
struct LineSources {
  // Reads two counts and the two lists, and moves `next` past them.
  LineSources(const WordOffset*& next, std::size_t segments)
      : shared(next + 2, next[0]), own(shared.data() + shared.size(), next[1] * segments) {
    next = own.data() + own.size();
  }

  std::span<const WordOffset> shared;
  std::span<const WordOffset>
      own;  // one for each segment in turn; a segment that has no more gives 0
};

// One stage, as the kernels take it.
struct StageOperands {
  Word* planes = nullptr;
  std::span<const WordOffset> segments;
  const WordOffset* sources = nullptr;
  const WordOffset* places = nullptr;
  std::uint64_t segment_words = 0;
  const WordOffset* running_ors = nullptr;
  std::size_t running_or_count = 0;  // of each segment
};

// Programs differ only between the blocks of a graph.
[[nodiscard]] Program compile_program(const Plan& plan, const Blocks& blocks);

}  // namespace gamesum::sliced
