// Compiled once for each vector target, so its guard toggles as Highway's own headers' do.
#if defined(GAMESUM_MASKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef GAMESUM_MASKS_INL
#undef GAMESUM_MASKS_INL
#else
#define GAMESUM_MASKS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>

#include "base/bits.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::HWY_NAMESPACE {

// Every mask passes through this before it becomes a number. g++ 12 can merge an AVX-512 comparison
// with the widening of its mask, spill only the narrow part, and read the rest from the stack.
template <class Mask>
HWY_INLINE Mask opaque(Mask mask) {
#if HWY_TARGET <= HWY_AVX3
  asm("" : "+k"(mask.raw));
#endif
  return mask;
}

// A bit for each of at most 64 lanes.
template <class D>
HWY_INLINE Word lane_bits(D d, hwy::HWY_NAMESPACE::Mask<D> mask) {
  std::array<std::uint8_t, sizeof(Word)> bytes{};
  hwy::HWY_NAMESPACE::StoreMaskBits(d, opaque(mask), bytes.data());
  return std::bit_cast<Word>(bytes);
}

}  // namespace gamesum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
