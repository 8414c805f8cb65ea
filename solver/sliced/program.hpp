// The taps whose source lies in the slab itself, compiled to word offsets. Slabs are alike, so
// one program serves many, and the kernels do no index arithmetic and check no bounds.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/sliced/plan.hpp"

namespace gamesum::sliced {

// From the start of a slab's first channel. The word after the last channel is always 0.
using WordOffset = std::uint32_t;

// ORs one row into another, `distance` bits further on.
struct ShiftedOr {
  WordOffset target = 0;
  WordOffset source = 0;
  std::int64_t distance = 0;
};

// One channel of a batch of cells that do not read each other.
struct Stage {
  std::uint32_t channel = 0;
  std::uint32_t cells = 0;
  std::uint32_t sources = 0;  // per cell; one that has fewer lists itself, which changes nothing
  std::uint32_t shifted_ors = 0;
};

// The stages use up the other lists in order.
struct Program {
  std::vector<Stage> stages;
  std::vector<WordOffset> operands;  // for each cell of a stage: the cell, then its sources
  std::vector<WordOffset>
      carries;  // for each cell of a P stage, if rows are split: the word before
  std::vector<ShiftedOr> shifted_ors;
};

// One stage, as the kernels take it. For lanes, `sources` is even and the cells fill whole lines.
struct StageOperands {
  Word* channels = nullptr;
  const WordOffset* operands = nullptr;
  const WordOffset* carries = nullptr;  // null unless rows are split
  std::uint32_t cells = 0;
  std::uint32_t sources = 0;
  std::uint64_t cell_words = 0;
};

// Programs differ only between the blocks of a graph.
[[nodiscard]] Program compile_program(const Plan& plan, const Blocks& blocks);

}  // namespace gamesum::sliced
