#include "lab/expression/operators.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace gamesum::expression {
namespace {

__extension__ using Wide = __int128;

Exact narrowed(Wide value) {
  const auto low = static_cast<std::int64_t>(value);
  return low == value ? Exact{low} : Exact{0, "overflow past 64 bits"};
}

Exact truth_value(bool truth) { return {truth ? 1 : 0}; }

std::uint64_t unsigned_abs(std::int64_t value) {
  return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}

Exact divided(Operator op, std::int64_t left, std::int64_t right) {
  if (right == 0) return {0, "division by zero"};
  if (right == -1) return narrowed(op == Operator::modulo ? 0 : -Wide{left});
  const std::int64_t rest = left % right;
  const bool rounded_up = rest != 0 && (rest < 0) != (right < 0);
  if (op == Operator::modulo) return {rounded_up ? rest + right : rest};
  return {left / right - (rounded_up ? 1 : 0)};
}

Exact raised(std::int64_t base, std::int64_t exponent) {
  if (exponent < 0) return {0, "a negative exponent"};
  // Past 64, only 0, 1 and -1 stay in range, and for them only the parity matters.
  exponent = std::min(exponent, 64 + exponent % 2);
  Exact result{1};
  for (; exponent > 0 && result.fault == nullptr; --exponent) {
    result = narrowed(Wide{result.value} * base);
  }
  return result;
}

Exact shifted(Operator op, std::int64_t value, std::int64_t count) {
  if (count < 0) return {0, "a negative shift count"};
  if (op == Operator::shift_right) return {value >> std::min<std::int64_t>(count, 63)};
  return narrowed(Wide{value} << std::min<std::int64_t>(count, 64));
}

Exact floor_root(std::int64_t square) {
  if (square < 0) return {0, "the square root of a negative number"};
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(square))) + 1;
  while (Wide{root} * root > square) --root;
  return {root};
}

Exact place_in_list(std::int64_t index, std::int64_t length) {
  const std::int64_t place = index < 0 ? index + length : index;
  return 0 <= place && place < length ? Exact{place} : Exact{0, "an index past the list's end"};
}

}  // namespace

Exact apply_exactly(Operator op, std::int64_t left, std::int64_t right) {
  // clang-format off
  switch (op) {
    case Operator::add:          return narrowed(Wide{left} + right);
    case Operator::subtract:     return narrowed(Wide{left} - right);
    case Operator::multiply:     return narrowed(Wide{left} * right);
    case Operator::floor_divide:
    case Operator::modulo:       return divided(op, left, right);
    case Operator::power:        return raised(left, right);
    case Operator::shift_left:
    case Operator::shift_right:  return shifted(op, left, right);
    case Operator::bit_and:      return {left & right};
    case Operator::bit_or:       return {left | right};
    case Operator::bit_xor:      return {left ^ right};
    case Operator::equal:        return truth_value(left == right);
    case Operator::unequal:      return truth_value(left != right);
    case Operator::less:         return truth_value(left < right);
    case Operator::at_most:      return truth_value(left <= right);
    case Operator::greater:      return truth_value(left > right);
    case Operator::at_least:     return truth_value(left >= right);
    case Operator::min:          return {std::min(left, right)};
    case Operator::max:          return {std::max(left, right)};
    case Operator::gcd:          return narrowed(std::gcd(unsigned_abs(left), unsigned_abs(right)));
    case Operator::index:        return place_in_list(left, right);
    case Operator::abs:          return narrowed(unsigned_abs(left));
    case Operator::isqrt:        return floor_root(left);
    case Operator::popcount:     break;
  }
  // clang-format on
  return {std::popcount(unsigned_abs(left))};
}

}  // namespace gamesum::expression
