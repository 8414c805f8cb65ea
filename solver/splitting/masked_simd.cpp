#include "solver/splitting/masked_simd.hpp"

#include "base/dispatch.hpp"
#include "base/unaligned_bits.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/splitting/masked_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gamesum::splitting::HWY_NAMESPACE {

// Highway has no operation for these two instructions, which come with AVX2.
template <bool deposits>
HWY_INLINE Word move_bits(Word word, Word mask) {
#if HWY_ARCH_X86_64 && HWY_TARGET <= HWY_AVX2
  return deposits ? _pdep_u64(word, mask) : _pext_u64(word, mask);
#else
  Word moved = 0;
  for (Word dense = 1; mask != 0; mask &= mask - 1, dense *= 2) {
    const Word picked = mask & -mask;
    moved |= (word & (deposits ? dense : picked)) == 0 ? 0 : deposits ? picked : dense;
  }
  return moved;
#endif
}

template <bool deposits>
HWY_INLINE void or_moved(std::span<const Word> mask, std::span<const Word> from,
                         std::uint64_t from_bit, std::span<Word> to, std::uint64_t to_bit) {
  for (const Word picks : mask) {
    or_word_from_bit(to, to_bit, move_bits<deposits>(word_from_bit(from, from_bit), picks));
    (deposits ? from_bit : to_bit) += hwy::PopCount(picks);
    (deposits ? to_bit : from_bit) += word_bits;
  }
}

void extract_kernel(std::span<const Word> mask, std::span<const Word> from, std::uint64_t from_bit,
                    std::span<Word> to, std::uint64_t to_bit) {
  or_moved<false>(mask, from, from_bit, to, to_bit);
}

void deposit_kernel(std::span<const Word> mask, std::span<const Word> from, std::uint64_t from_bit,
                    std::span<Word> to, std::uint64_t to_bit) {
  or_moved<true>(mask, from, from_bit, to, to_bit);
}

}  // namespace gamesum::splitting::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::splitting {

void or_extracted(std::span<const Word> mask, std::span<const Word> from, std::uint64_t from_bit,
                  std::span<Word> to, std::uint64_t to_bit) {
  GAMESUM_DISPATCH(extract_kernel)(mask, from, from_bit, to, to_bit);
}

void or_deposited(std::span<const Word> mask, std::span<const Word> from, std::uint64_t from_bit,
                  std::span<Word> to, std::uint64_t to_bit) {
  GAMESUM_DISPATCH(deposit_kernel)(mask, from, from_bit, to, to_bit);
}

}  // namespace gamesum::splitting
#endif
