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

// Consecutive columns with the same number of successors.
struct ColumnRun {
  std::uint32_t columns = 0;
  std::uint32_t successors = 0;  // padded with the column itself to an even number
};

// If a row is a few Nim heaps, a column has no successors listed. A tally for each heap holds the
// OR of the columns so far that differ only in that heap. A run goes along the last heap, whose
// tally is a register; the others lie after the matrix's lines, those of a run side by side.
struct Columns {
  std::uint64_t stride = 0;   // of a line, in words
  std::uint64_t tallies = 0;  // of a column, without the register
  std::uint64_t tally_words = 0;
  std::vector<ColumnRun> runs;

  // First words: for each run those of its tallies, then each column's and its successors'.
  std::vector<std::uint32_t> operands;

  [[nodiscard]] std::uint64_t matrix_words() const { return word_bits * stride + tally_words; }
};

// In a row of more heaps most are tiny, and their moves are cheaper one by one.
inline constexpr std::uint64_t most_tallied_heaps = 4;

[[nodiscard]] bool has_column_tallies(const Product& game, const RowChoice& row);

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
