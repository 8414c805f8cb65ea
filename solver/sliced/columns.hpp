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

// A heap's column reads those just before it. They stay in registers, as memory is too slow for it.
inline constexpr unsigned near_columns = 4;

// Consecutive columns of the same form.
struct ColumnRun {
  std::uint32_t columns = 0;
  std::uint32_t far = 0;   // successors in the operands: an even number, padded with the column
  std::uint32_t near = 0;  // bit i: the column i + 1 before is a successor
};

struct Columns {
  std::uint64_t stride = 0;  // of a line, in words
  std::vector<ColumnRun> runs;
  std::vector<std::uint32_t> operands;  // for each column: its first word, then its far successors'
};

// For 1, 2, ... `most_groups(cell_words)` groups, in powers of two.
[[nodiscard]] std::vector<Columns> compile_columns(const Plan& plan);

// As many groups as leave the matrix near the first-level cache.
[[nodiscard]] constexpr std::uint64_t most_groups(std::uint64_t cell_words) {
  if (cell_words > 64) return 1;
  return cell_words > 32 ? 2 : 4;
}

// Room for a cell and one more word in whole vectors. Lines are an odd number of cache lines long,
// or they would all compete for the same sets of the cache.
[[nodiscard]] constexpr std::uint64_t line_words(std::uint64_t cell_words, std::uint64_t groups) {
  const std::uint64_t padded = cell_words < 4 ? 4 : ceil_div(cell_words + 1, 8) * 8;
  return (ceil_div(padded * groups, 8) | 1) * 8;
}

}  // namespace gamesum::sliced
