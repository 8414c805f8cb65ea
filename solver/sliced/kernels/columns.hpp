// The moves within a row, for a whole batch of segments at once. After a transposition a column
// holds the same position of every segment, so each move is one OR:
//
//   P[column] = ~(blocked[column] | P[successor 1] | P[successor 2] | ...)
//
// The matrix has 64 lines. With `groups` groups of 64 segments, a column is `groups` words wide,
// and bit b of the segments' word w is the column at word w * groups of line b.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/sliced/plan/batches.hpp"
#include "solver/sliced/plan/plan.hpp"

namespace gamesum::sliced {

// Consecutive columns with the same number of successors.
struct ColumnRun {
  std::uint32_t columns = 0;
  std::uint32_t successors = 0;  // made even by repeating one
};

// If a row is a few Nim heaps, a column has no successors listed. A running OR for each heap holds
// the OR of the columns so far that differ only in that heap. A run goes along the last heap, whose
// running OR is a register; the others lie after the matrix's lines, those of a run side by side.
struct Columns {
  std::uint64_t stride = 0;       // of a line, in words
  std::uint64_t running_ors = 0;  // of a column, without the register
  std::uint64_t running_or_words = 0;
  std::vector<ColumnRun> runs;

  // First words: for each run those of its running ORs, then each column's and its successors'.
  std::vector<std::uint32_t> operands;

  [[nodiscard]] std::uint64_t matrix_words() const { return word_bits * stride + running_or_words; }
};

// For 1, 2 and 4 groups, as far as a slab has the rows for them.
[[nodiscard]] std::vector<Columns> compile_columns(const Plan& plan);

// Room for a segment in whole vectors. Lines are an odd number of cache lines long, or they would
// all compete for the same sets of the cache.
[[nodiscard]] constexpr std::uint64_t line_words(std::uint64_t segment_words,
                                                 std::uint64_t groups) {
  const std::uint64_t padded = segment_words <= 4 ? 4 : ceil_div(segment_words, 8) * 8;
  return (ceil_div(padded * groups, 8) | 1) * 8;
}

}  // namespace gamesum::sliced
