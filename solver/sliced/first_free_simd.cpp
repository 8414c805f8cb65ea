#include "solver/sliced/first_free_simd.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/first_free_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Adding 1 to a row carries up to its first free bit, with no branch to mispredict. `carry` is 0
// if that bit was in earlier words.
HWY_INLINE void carry_to_first_free(Word* words, std::uint64_t count, Word carry) {
  for (Word* word = words; word < words + count; ++word) {
    const Word sum = *word + carry;
    carry &= Word{sum == 0};
    *word = sum & ~*word;
  }
}

// In a vector, the lanes that the carry reaches are found by adding 1 to the mask of full lanes.
void keep_first_free_kernel(const StageOperands& operands_of_stage, std::uint64_t bits) {
  const StageOperands stage = operands_of_stage;  // a copy, which no store can change
  const hn::CappedTag<Word, 8> d;
  const auto lane_bits = hn::Shl(hn::Set(d, 1), hn::Iota(d, 0));
  for (const WordOffset cell : stage.cells) {
    Word* const row = stage.channels + cell;
    Word carry = 1;
    std::uint64_t w = 0;
    for (; w + hn::Lanes(d) <= stage.cell_words; w += hn::Lanes(d)) {
      const auto blocked = hn::LoadU(d, row + w);
      std::array<std::uint8_t, 8> full{};
      hn::StoreMaskBits(d, hn::Eq(blocked, hn::Set(d, ~Word{0})), full.data());
      const Word sum = full[0] + carry;
      const auto is_first = hn::TestBit(hn::Set(d, sum & ~Word{full[0]}), lane_bits);
      const auto lowest_free = hn::AndNot(blocked, hn::Add(blocked, hn::Set(d, 1)));
      hn::StoreU(hn::IfThenElseZero(is_first, lowest_free), d, row + w);
      carry = sum >> hn::Lanes(d);
    }
    carry_to_first_free(row + w, stage.cell_words - w, carry);
    if (bits % word_bits != 0) row[stage.cell_words - 1] &= low_bits(bits % word_bits);
  }
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

HWY_EXPORT(keep_first_free_kernel);

void keep_first_free(const StageOperands& stage, std::uint64_t bits) {
  HWY_DYNAMIC_DISPATCH(keep_first_free_kernel)(stage, bits);
}

}  // namespace gamesum::sliced
#endif
