// Each operator has a domain on which a few vector instructions are exact: products of 32-bit
// factors, and quotients and roots of numbers that a double holds with a bit to spare. A kernel
// only notices that a lane has left the domain; the scalar definition deals with what follows.
#include "lab/expression/columns.hpp"

#include <utility>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lab/expression/columns_simd.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "base/masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::expression::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;
using gamesum::HWY_NAMESPACE::lane_bits;

using Integers = hn::CappedTag<std::int64_t, 8>;
using Vector = hn::Vec<Integers>;

// Not 0 in the lanes outside [-2^bits, 2^bits).
template <int bits>
HWY_INLINE Vector past(Vector value) {
  return hn::ShiftRight<bits>(hn::Xor(value, hn::BroadcastSignBit(value)));
}

HWY_INLINE Vector one_where(hn::Mask<Integers> truth) {
  return hn::IfThenElseZero(truth, hn::Set(Integers(), 1));
}

HWY_INLINE Vector product(Vector left, Vector right, Vector& unsure) {
  unsure = hn::Or(past<31>(left), past<31>(right));
#if HWY_TARGET == HWY_SCALAR
  const hn::RebindToUnsigned<Integers> words;
  return hn::BitCast(Integers(), hn::Mul(hn::BitCast(words, left), hn::BitCast(words, right)));
#else
  const hn::Repartition<std::int32_t, Integers> halves;
  return hn::MulEven(hn::BitCast(halves, left), hn::BitCast(halves, right));
#endif
}

HWY_INLINE Vector quotient_or_rest(Operator op, Vector left, Vector right, Vector& unsure) {
  const hn::RebindToFloat<Integers> reals;
  const Vector by_zero = one_where(hn::Eq(right, hn::Zero(Integers())));
  unsure = hn::Or3(past<51>(left), past<51>(right), by_zero);
  // An unsure lane divides 0, or its result might not convert back to an integer.
  const auto is_sure = hn::Eq(unsure, hn::Zero(Integers()));
  const auto dividend = hn::ConvertTo(reals, hn::IfThenElseZero(is_sure, left));
  const auto divisor = hn::ConvertTo(reals, hn::Or(right, by_zero));
  const auto floor = hn::Floor(hn::Div(dividend, divisor));
  return hn::ConvertTo(Integers(),
                       op == Operator::modulo ? hn::NegMulAdd(floor, divisor, dividend) : floor);
}

HWY_INLINE Vector root(Vector square, Vector& unsure) {
  unsure = hn::ShiftRight<51>(square);
  const auto real = hn::ConvertTo(hn::RebindToFloat<Integers>(), hn::Abs(square));
  return hn::ConvertTo(Integers(), hn::Sqrt(hn::Abs(real)));
}

// For values that are not negative, so that no sign has to be carried along.
HWY_INLINE Vector shift(Operator op, Vector value, Vector count, Vector& unsure) {
  const hn::RebindToUnsigned<Integers> words;
  const auto bits = hn::BitCast(words, value);
  const auto places = hn::And(hn::BitCast(words, count), hn::Set(words, 63));
  unsure = hn::Or(hn::BroadcastSignBit(value), hn::ShiftRight<6>(count));
  if (op == Operator::shift_right) return hn::BitCast(Integers(), hn::Shr(bits, places));
  const auto lost = hn::Shr(bits, hn::Sub(hn::Set(words, 63), places));
  unsure = hn::Or(unsure, hn::BitCast(Integers(), lost));
  return hn::BitCast(Integers(), hn::Shl(bits, places));
}

HWY_INLINE Vector ones_in(Vector value) {
  const hn::RebindToUnsigned<Integers> words;
  return hn::BitCast(Integers(), hn::PopulationCount(hn::BitCast(words, hn::Abs(value))));
}

// Sets `unsure` to something other than 0 in the lanes that are outside the operator's domain.
HWY_INLINE Vector apply_to_vectors(Operator op, Vector a, Vector b, Vector& unsure) {
  if (op == Operator::add || op == Operator::subtract || op == Operator::abs) {
    unsure = hn::Or(past<62>(a), past<62>(b));
  }
  // clang-format off
  switch (op) {
    case Operator::add:          return hn::Add(a, b);
    case Operator::subtract:     return hn::Sub(a, b);
    case Operator::multiply:     return product(a, b, unsure);
    case Operator::floor_divide:
    case Operator::modulo:       return quotient_or_rest(op, a, b, unsure);
    case Operator::shift_left:
    case Operator::shift_right:  return shift(op, a, b, unsure);
    case Operator::bit_and:      return hn::And(a, b);
    case Operator::bit_or:       return hn::Or(a, b);
    case Operator::bit_xor:      return hn::Xor(a, b);
    case Operator::equal:        return one_where(hn::Eq(a, b));
    case Operator::unequal:      return one_where(hn::Not(hn::Eq(a, b)));
    case Operator::less:         return one_where(hn::Lt(a, b));
    case Operator::at_most:      return one_where(hn::Not(hn::Gt(a, b)));
    case Operator::greater:      return one_where(hn::Gt(a, b));
    case Operator::at_least:     return one_where(hn::Not(hn::Lt(a, b)));
    case Operator::min:          return hn::Min(a, b);
    case Operator::max:          return hn::Max(a, b);
    case Operator::abs:          return hn::Abs(a);
    case Operator::isqrt:        return root(a, unsure);
    case Operator::popcount:     return ones_in(a);
    default:                     return unsure = hn::Set(Integers(), 1);
  }
  // clang-format on
}

template <Operator op>
bool apply_one(const Column& left, const Column& right, std::size_t lanes, Column& result) {
  // Nothing is loaded that is not used, since for SVE that crashes g++ 12.
  using enum Operator;
  if (op == power || op == gcd || op == index) return false;
  const Integers tag;
  Vector any_unsure = hn::Zero(tag);
  for (std::size_t lane = 0; lane < lanes; lane += hn::Lanes(tag)) {
    Vector unsure = hn::Zero(tag);
    const Vector a = hn::Load(tag, &left[lane]);
    const Vector b = is_unary(op) ? a : hn::Load(tag, &right[lane]);
    hn::Store(apply_to_vectors(op, a, b, unsure), tag, &result[lane]);
    any_unsure = hn::Or(any_unsure, unsure);
  }
  return hn::AllTrue(tag, hn::Eq(any_unsure, hn::Zero(tag)));
}

template <std::size_t... ops>
constexpr auto loops_for(std::index_sequence<ops...> /*all*/) {
  return std::array{&apply_one<static_cast<Operator>(ops)>...};
}

bool apply_kernel(Operator op, const Column& left, const Column& right, std::size_t lanes,
                  Column& result) {
  static constexpr auto loops = loops_for(std::make_index_sequence<operator_count>());
  return loops.at(static_cast<std::size_t>(op))(left, right, lanes, result);
}

// The last vector overlaps the one before, so nothing past `out` is written.
void fill_kernel(std::span<std::int64_t> out, std::int64_t first, bool counts) {
  const Integers tag;
  const std::size_t width = hn::Lanes(tag);
  const auto at = [&](std::size_t lane) {
    return counts ? first + static_cast<std::int64_t>(lane) : first;
  };
  if (out.size() < width) {
    for (std::size_t lane = 0; lane < out.size(); ++lane) out[lane] = at(lane);
    return;
  }
  const Vector offsets = counts ? hn::Iota(tag, 0) : hn::Zero(tag);
  const Vector step = hn::Set(tag, at(width) - first);
  Vector values = hn::Add(hn::Set(tag, first), offsets);
  for (std::size_t lane = 0; lane + width < out.size(); lane += width) {
    hn::StoreU(values, tag, &out[lane]);
    values = hn::Add(values, step);
  }
  hn::StoreU(hn::Add(hn::Set(tag, at(out.size() - width)), offsets), tag, &out[out.size() - width]);
}

void choose_kernel(const Column& condition, const Column& then, const Column& otherwise,
                   Column& result) {
  const Integers tag;
  for (std::size_t lane = 0; lane < batch_lanes; lane += hn::Lanes(tag)) {
    const auto is_false = hn::Eq(hn::Load(tag, &condition[lane]), hn::Zero(tag));
    hn::Store(hn::IfThenElse(is_false, hn::Load(tag, &otherwise[lane]), hn::Load(tag, &then[lane])),
              tag, &result[lane]);
  }
}

LaneSet nonzero_kernel(const Column& column) {
  const Integers tag;
  LaneSet lanes{};
  for (std::size_t w = 0; w < lanes.size(); ++w) {
    Word zeros = 0;
    for (std::size_t bit = 0; bit < word_bits; bit += hn::Lanes(tag)) {
      const Vector values = hn::Load(tag, &column[w * word_bits + bit]);
      zeros |= lane_bits(tag, hn::Eq(values, hn::Zero(tag))) << bit;
    }
    lanes[w] = ~zeros;
  }
  return lanes;
}

}  // namespace gamesum::expression::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::expression {

bool apply_to_columns(Operator op, const Column& left, const Column& right, std::size_t lanes,
                      Column& result) {
  return GAMESUM_DISPATCH(apply_kernel)(op, left, right, lanes, result);
}

void fill_lanes(std::span<std::int64_t> out, std::int64_t first, bool counts) {
  GAMESUM_DISPATCH(fill_kernel)(out, first, counts);
}

void choose_by_lane(const Column& condition, const Column& then, const Column& otherwise,
                    Column& result) {
  GAMESUM_DISPATCH(choose_kernel)(condition, then, otherwise, result);
}

LaneSet nonzero_lanes(const Column& column) { return GAMESUM_DISPATCH(nonzero_kernel)(column); }

}  // namespace gamesum::expression
#endif
