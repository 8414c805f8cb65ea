// Compiled once for each vector target, so its guard toggles as Highway's own headers' do.
#if defined(GAMESUM_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GAMESUM_TRANSPOSE_INL
#undef GAMESUM_TRANSPOSE_INL
#else
#define GAMESUM_TRANSPOSE_INL
#endif

#include <hwy/highway.h>

#include "base/bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Swaps the high half of each 2 * `shift` bits of `a` with the low half of those of `b`.
template <int shift, class V>
HWY_INLINE void swap_halves(V& a, V& b) {
  const V low = hn::Set(hn::DFromV<V>(), ~Word{0} / ((Word{1} << shift) + 1));
  const V difference = hn::And(hn::Xor(hn::ShiftRight<shift>(a), b), low);
  a = hn::Xor(a, hn::ShiftLeft<shift>(difference));
  b = hn::Xor(b, difference);
}

// Two of a transposition's six rounds, on four lines.
template <int unit, class V>
HWY_INLINE void swap_among_four(V& v0, V& v1, V& v2, V& v3) {
  swap_halves<unit>(v0, v1);
  swap_halves<unit>(v2, v3);
  swap_halves<2 * unit>(v0, v2);
  swap_halves<2 * unit>(v1, v3);
}

// Three rounds, on eight lines that are `stride` words apart.
template <int unit, class D>
HWY_INLINE void swap_among_eight(D d, Word* first, std::uint64_t stride) {
  const auto line = [&](std::uint64_t i) { return first + i * stride; };
  const auto finish = [&](auto low, auto high, std::uint64_t i) HWY_ATTR {
    swap_halves<4 * unit>(low, high);
    hn::Store(low, d, line(i));
    hn::Store(high, d, line(i + 4));
  };
  auto v0 = hn::Load(d, line(0));
  auto v1 = hn::Load(d, line(1));
  auto v2 = hn::Load(d, line(2));
  auto v3 = hn::Load(d, line(3));
  swap_among_four<unit>(v0, v1, v2, v3);
  auto v4 = hn::Load(d, line(4));
  auto v5 = hn::Load(d, line(5));
  auto v6 = hn::Load(d, line(6));
  auto v7 = hn::Load(d, line(7));
  swap_among_four<unit>(v4, v5, v6, v7);
  finish(v0, v4, 0);
  finish(v1, v5, 1);
  finish(v2, v6, 2);
  finish(v3, v7, 3);
}

#if HWY_TARGET != HWY_SCALAR
// Riffles two vectors in units of `Unit`, within each 16 bytes.
template <class Unit, class V>
HWY_INLINE void riffle(V& a, V& b) {
  const hn::DFromV<V> d;
  const hn::Repartition<Unit, decltype(d)> units;
  const auto lower = hn::InterleaveLower(units, hn::BitCast(units, a), hn::BitCast(units, b));
  b = hn::BitCast(d, hn::InterleaveUpper(units, hn::BitCast(units, a), hn::BitCast(units, b)));
  a = hn::BitCast(d, lower);
}

// The first two of four rounds: afterwards each 32 bits hold the same byte of the four lines.
template <class V>
HWY_INLINE void riffle_four(V& v0, V& v1, V& v2, V& v3) {
  riffle<std::uint8_t>(v0, v1);
  riffle<std::uint8_t>(v2, v3);
  riffle<std::uint16_t>(v0, v2);
  riffle<std::uint16_t>(v1, v3);
}
#endif

// Transposes the 8 x 8 bytes under each word of eight lines. Shuffles do that in a third of the
// instructions that shifts take.
template <class D>
HWY_INLINE void transpose_bytes(D d, Word* first, std::uint64_t stride) {
#if HWY_TARGET == HWY_SCALAR
  swap_among_eight<8>(d, first, stride);
#else
  const auto load = [&](std::uint64_t i) HWY_ATTR { return hn::Load(d, first + i * stride); };
  const auto finish = [&](auto even, auto odd, std::uint64_t i) HWY_ATTR {
    riffle<Word>(even, odd);
    hn::Store(even, d, first + i * stride);
    hn::Store(odd, d, first + (i + 1) * stride);
  };
  auto v0 = load(0);
  auto v1 = load(1);
  auto v2 = load(2);
  auto v3 = load(3);
  auto v4 = load(4);
  auto v5 = load(5);
  auto v6 = load(6);
  auto v7 = load(7);
  riffle_four(v0, v1, v2, v3);
  riffle_four(v4, v5, v6, v7);
  riffle<std::uint32_t>(v0, v4);
  riffle<std::uint32_t>(v1, v5);
  riffle<std::uint32_t>(v2, v6);
  riffle<std::uint32_t>(v3, v7);
  finish(v0, v1, 0);
  finish(v4, v5, 2);
  finish(v2, v3, 4);
  finish(v6, v7, 6);
#endif
}

// Transposes the words of each square of as many vectors as they have lanes.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE void transpose_words(const auto&...) {}
#else
template <class D, class V>
HWY_INLINE void transpose_words(D d, V& v0, V& v1, V& v2, V& v3, V& v4, V& v5, V& v6, V& v7) {
  const auto swap_words = [](V& a, V& b) HWY_ATTR { riffle<Word>(a, b); };
  const auto swap_blocks = [](V& a, V& b) HWY_ATTR {
    const V even = hn::OddEvenBlocks(hn::SwapAdjacentBlocks(b), a);
    b = hn::OddEvenBlocks(b, hn::SwapAdjacentBlocks(a));
    a = even;
  };
  const auto swap_sides = [d](V& a, V& b) HWY_ATTR {
    const V lower = hn::ConcatLowerLower(d, b, a);
    b = hn::ConcatUpperUpper(d, b, a);
    a = lower;
  };
  swap_words(v0, v1), swap_words(v2, v3), swap_words(v4, v5), swap_words(v6, v7);
  if (hn::Lanes(d) == 4) {
    swap_sides(v0, v2), swap_sides(v1, v3), swap_sides(v4, v6), swap_sides(v5, v7);
  } else if (hn::Lanes(d) == 8) {
    swap_blocks(v0, v2), swap_blocks(v1, v3), swap_blocks(v4, v6), swap_blocks(v5, v7);
    swap_sides(v0, v4), swap_sides(v1, v5), swap_sides(v2, v6), swap_sides(v3, v7);
  }
}
#endif

// Transposes the 64 x 64 bits under each of the first `words` words of a line.
HWY_NOINLINE inline void transpose(Word* matrix, std::uint64_t stride, std::uint64_t words) {
  const hn::CappedTag<Word, 8> d;
  for (Word* first = matrix; first < matrix + words; first += hn::Lanes(d)) {
    for (std::uint64_t i = 0; i < 8; ++i) swap_among_eight<1>(d, first + 8 * i * stride, stride);
    for (std::uint64_t i = 0; i < 8; ++i) transpose_bytes(d, first + i * stride, 8 * stride);
  }
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
