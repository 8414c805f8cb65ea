// The moves within a row, for 64 rows at once. After a transposition one word holds the same
// position of every row, so each move is one OR:
//
//   P[column] = ~(blocked[column] | P[successor 1] | P[successor 2] | ...)
//
// The matrix has 64 lines of `stride` words; bit b of a cell's word w becomes word b * stride + w.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/sliced/plan.hpp"

namespace gamesum::sliced {

class Columns {
 public:
  explicit Columns(const Plan& plan);

  // The words in a line that holds `words`: a whole number of vectors on any processor.
  [[nodiscard]] static std::uint64_t stride_for(std::uint64_t words);

  [[nodiscard]] std::uint64_t stride() const { return stride_; }

  // Turns the blocked columns into P.
  void resolve(Word* matrix) const;

 private:
  // Consecutive columns with equally many successors, so that the loop over those is unrolled.
  struct Run {
    std::uint32_t columns = 0;
    std::uint32_t successors = 0;
  };

  void add(std::uint32_t column, std::vector<std::uint32_t> successors);

  std::uint64_t stride_;
  std::vector<Run> runs_;
  std::vector<std::uint32_t> operands_;  // for each column: its word, then its successors'
};

}  // namespace gamesum::sliced
