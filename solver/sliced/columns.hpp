// The moves within a row, for a whole batch of cells at once. After a transposition a column holds
// the same position of every cell, so each move is one OR:
//
//   P[column] = ~(blocked[column] | P[successor 1] | P[successor 2] | ...)
//
// The matrix has 64 lines. With `groups` groups of 64 cells, a column is `groups` words wide, and
// bit b of the cells' word w is the column at word w * groups of line b.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/sliced/plan.hpp"

namespace gamesum::sliced {

// Consecutive columns of the same form. Successors and tallies together are an even number.
struct ColumnRun {
  std::uint32_t columns = 0;
  std::uint32_t successors = 0;  // padded with the column itself
  std::uint32_t tallies = 0;
};

// A tally is the OR of the columns so far that differ only in one Nim heap. It stands in for all of
// that heap's moves. Tallies lie after the matrix's lines.
struct Columns {
  std::uint64_t stride = 0;  // of a line, in words
  std::uint64_t tally_words = 0;
  std::vector<ColumnRun> runs;
  std::vector<std::uint32_t> operands;  // first words of: a column, its successors, its tallies

  [[nodiscard]] std::uint64_t matrix_words() const { return word_bits * stride + tally_words; }
};

// Below this size, a Nim heap's moves are cheaper one by one.
inline constexpr std::uint64_t least_tallied_heap = 9;

inline constexpr std::uint64_t most_groups = 4;

// For 1, 2 and 4 groups, as far as a slab has the rows for them.
[[nodiscard]] std::vector<Columns> compile_columns(const Plan& plan);

// Room for a cell in whole vectors. Lines are an odd number of cache lines long, or they would all
// compete for the same sets of the cache.
[[nodiscard]] constexpr std::uint64_t line_words(std::uint64_t cell_words, std::uint64_t groups) {
  const std::uint64_t padded = cell_words <= 4 ? 4 : ceil_div(cell_words, 8) * 8;
  return (ceil_div(padded * groups, 8) | 1) * 8;
}

}  // namespace gamesum::sliced
