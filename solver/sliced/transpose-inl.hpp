// Compiled once for each vector target, so its guard toggles as Highway's own headers' do.
#if defined(GAMESUM_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GAMESUM_TRANSPOSE_INL
#undef GAMESUM_TRANSPOSE_INL
#else
#define GAMESUM_TRANSPOSE_INL
#endif

#include <hwy/highway.h>

#include "solver/bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Swaps the high half of each 2 * `shift` bits of `a` with the low half of those of `b`.
template <int shift, class V>
HWY_INLINE void swap_halves(V& a, V& b) {
  const V low = hn::Set(hn::DFromV<V>(), ~Word{0} / ((Word{1} << shift) + 1));
  const V new_a = hn::Or(hn::And(low, a), hn::AndNot(low, hn::ShiftLeft<shift>(b)));
  b = hn::Or(hn::And(low, hn::ShiftRight<shift>(a)), hn::AndNot(low, b));
  a = new_a;
}

// Two of a transposition's six rounds, on four lines that are `unit` lines apart.
template <int unit, class V>
HWY_INLINE void swap_among_four(V& v0, V& v1, V& v2, V& v3) {
  swap_halves<unit>(v0, v1);
  swap_halves<unit>(v2, v3);
  swap_halves<2 * unit>(v0, v2);
  swap_halves<2 * unit>(v1, v3);
}

// Three rounds, on eight lines.
template <int unit, class D>
HWY_INLINE void swap_among_eight(D d, Word* first, std::uint64_t stride) {
  const auto line = [&](std::uint64_t i) { return first + i * unit * stride; };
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

// Transposes the 64 x 64 bits under each of the first `words` words of a line. No bit leaves its
// vector lane, so it takes shifts and selections only.
HWY_NOINLINE inline void transpose(Word* matrix, std::uint64_t stride, std::uint64_t words) {
  const hn::CappedTag<Word, 8> d;
  for (Word* first = matrix; first < matrix + words; first += hn::Lanes(d)) {
    for (std::uint64_t i = 0; i < 8; ++i) swap_among_eight<1>(d, first + 8 * i * stride, stride);
    for (std::uint64_t i = 0; i < 8; ++i) swap_among_eight<8>(d, first + i * stride, stride);
  }
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
