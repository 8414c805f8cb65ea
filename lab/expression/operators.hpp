#pragma once

#include <cstddef>
#include <cstdint>

namespace gamesum::expression {

// All take two integers. The last three ignore the second.
enum class Operator : std::uint8_t {
  add,
  subtract,
  multiply,
  floor_divide,
  modulo,
  power,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  min,
  max,
  gcd,
  index,  // the place, from 0, of entry `left` in a list of `right` entries
  abs,
  isqrt,
  popcount,
};

inline constexpr std::size_t operator_count = static_cast<std::size_t>(Operator::popcount) + 1;

[[nodiscard]] constexpr bool is_unary(Operator op) { return op >= Operator::abs; }

struct Exact {
  std::int64_t value = 0;
  const char* fault = nullptr;  // why there is no value
};

// What each operator means: Python's result where that is a signed 64-bit integer.
[[nodiscard]] Exact apply_exactly(Operator op, std::int64_t left, std::int64_t right);

}  // namespace gamesum::expression
