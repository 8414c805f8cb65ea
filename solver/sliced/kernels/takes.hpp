// The moves within a heap's row, for 32 segments at once. After a transposition of bytes, a column
// holds the same byte of every segment. A take of up to 8 is a matter of 16-entry tables, indexed
// by the blocked bits of half a byte. A longer take ORs in an earlier column: of P itself if it is
// a multiple of 8, and otherwise of a copy of P that is shifted by the remainder.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "solver/sliced/plan/batches.hpp"
#include "solver/sliced/plan/plan.hpp"

namespace gamesum::sliced {

inline constexpr std::uint64_t column_words = column_segments / sizeof(Word);
inline constexpr std::uint64_t word_columns = sizeof(Word);
inline constexpr std::uint64_t far_columns = 4;  // a far take reaches at least so many back
inline constexpr Word each_byte = ~Word{0} / 0xFF;

using ByteTable = std::array<std::uint8_t, 16>;

// By the blocked bits of half a byte: its P-positions, and what those block in later halves.
struct alignas(sizeof(ByteTable)) HalfByteTables {
  ByteTable p{};
  ByteTable next{};
  ByteTable after_next{};
};

struct Takes {
  struct Copy {
    int shift = 0;
    Word filled = 0;  // the bits of each byte that come from the byte before
  };

  struct Far {
    std::uint64_t first_byte = 0;  // of the first four columns that can make this take
    std::int64_t offset = 0;
  };

  HalfByteTables tables;

  // Offsets are in words, from a byte's place in the first copy. The shortest take comes first.
  std::vector<Copy> copies;
  std::vector<std::int64_t> near;  // neither tabled nor far
  std::vector<Far> far;

  // Where rows are split, the words before a segment come first in its line, as far as a take
  // reaches.
  std::uint64_t lent_words = 0;
  std::uint64_t bits = 0;  // of a line

  // The columns that matter, in fours. Of the lent ones, only the last four are resolved again:
  // that gives the tables their state.
  std::uint64_t first_byte = 0;
  std::uint64_t first_resolved_byte = 0;
  std::uint64_t end_byte = 0;

  // The matrix has eight lines, and after them the copies. Each starts with four columns of 0.
  std::uint64_t stride = 0;
  std::uint64_t copy_words = 0;

  [[nodiscard]] std::uint64_t matrix_words() const {
    return word_columns * stride + copies.size() * copy_words;
  }
};

[[nodiscard]] Takes compile_takes(const Plan& plan);

}  // namespace gamesum::sliced
