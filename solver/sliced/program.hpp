// The taps whose source lies in the slab itself, compiled to word offsets. Slabs are alike, so
// one program serves many, and the kernels do no index arithmetic and check no bounds.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/plan.hpp"

namespace gamesum::sliced {

// From the start of a slab's first channel or, for a source, from the cell that reads it.
using WordOffset = std::int32_t;

// ORs one row into another, `distance` bits further on.
struct ShiftedOr {
  WordOffset target = 0;
  WordOffset source = 0;
  std::int64_t distance = 0;
};

// One channel of a batch of cells that do not read each other. The kernels take them a line at a
// time, and copies of the last cell fill the last line.
struct Stage {
  std::uint32_t channel = 0;
  std::uint32_t cells = 0;
  std::uint32_t sources = 0;  // the length of its part of that list
  std::uint32_t shifted_ors = 0;
};

// The stages use up the other lists in order.
struct Program {
  std::vector<Stage> stages;
  std::vector<WordOffset> cells;
  std::vector<WordOffset> sources;  // line by line, as LineSources reads them
  std::vector<WordOffset>
      places;  // if rows are split: for each cell, the words before it in its row
  std::vector<WordOffset> tallies;  // for each cell of a P stage, its place in each tally
  std::vector<ShiftedOr> shifted_ors;
};

// The cells of a line mostly read at the same offsets, which are then listed and loaded once.
struct LineSources {
  // Reads two counts and the two lists, and moves `next` past them.
  LineSources(const WordOffset*& next, std::size_t cells)
      : shared(next + 2, next[0]), own(shared.data() + shared.size(), next[1] * cells) {
    next = own.data() + own.size();
  }

  std::span<const WordOffset> shared;
  std::span<const WordOffset> own;  // one for each cell in turn; a cell that has no more gives 0
};

// One stage, as the kernels take it.
struct StageOperands {
  Word* channels = nullptr;
  std::span<const WordOffset> cells;
  const WordOffset* sources = nullptr;
  const WordOffset* places = nullptr;
  std::uint64_t cell_words = 0;
  const WordOffset* tallies = nullptr;
  std::size_t tally_count = 0;  // of each cell
};

// The most cells to a stage of a method that has no matrix.
inline constexpr std::uint64_t most_plain_batch = 64;

// The cells to a line in a P stage of so many cells. In any other stage a line is one cell.
[[nodiscard]] constexpr std::uint64_t line_cells(RowMethod method, std::uint64_t cells) {
  if (method == RowMethod::bytes) return 4;
  if (method != RowMethod::lanes || cells <= word_bits) return 1;
  return cells <= 2 * word_bits ? 2 : 4;
}

// Programs differ only between the blocks of a graph.
[[nodiscard]] Program compile_program(const Plan& plan, const Blocks& blocks);

}  // namespace gamesum::sliced
