#include "base/words_simd.hpp"

#include <algorithm>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/words_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "base/masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// The last vector overlaps the one before, which an OR does not mind; shorter runs take narrower
// vectors.
template <std::size_t lanes = 8>
HWY_INLINE void or_words(Word* to, std::uint64_t to_stride, const Word* from,
                         std::uint64_t from_stride, std::uint64_t words, std::uint64_t runs) {
  const hn::CappedTag<Word, lanes> d;
  if constexpr (lanes > 1) {
    if (words < hn::Lanes(d))
      return or_words<lanes / 2>(to, to_stride, from, from_stride, words, runs);
  }
  const std::uint64_t last = words - hn::Lanes(d);
  for (std::uint64_t run = 0; run < runs; ++run) {
    Word* const target = to + run * to_stride;
    const Word* const source = from + run * from_stride;
    const auto tail = hn::Or(hn::LoadU(d, target + last), hn::LoadU(d, source + last));
    for (std::uint64_t w = 0; w < last; w += hn::Lanes(d)) {
      hn::StoreU(hn::Or(hn::LoadU(d, target + w), hn::LoadU(d, source + w)), d, target + w);
    }
    hn::StoreU(tail, d, target + last);
  }
}

HWY_INLINE Word read_bits(const Word* words, std::uint64_t first, std::uint64_t count) {
  const std::uint64_t shift = first % word_bits;
  Word bits = words[first / word_bits] >> shift;
  if (shift + count > word_bits) bits |= words[first / word_bits + 1] << (word_bits - shift);
  return bits & low_bits(count);
}

// Each whole word of the target is the end of one source word and the start of the next.
template <std::size_t lanes = 8>
HWY_INLINE void or_shifted_words(Word* to, const Word* from, int shift, std::uint64_t words) {
  const hn::CappedTag<Word, lanes> d;
  if constexpr (lanes > 1) {
    if (words < hn::Lanes(d)) return or_shifted_words<lanes / 2>(to, from, shift, words);
  }
  const auto merged = [&](std::uint64_t w) HWY_ATTR {
    const auto low = hn::ShiftRightSame(hn::LoadU(d, from + w), shift);
    const auto high = hn::ShiftLeftSame(hn::LoadU(d, from + w + 1), int{word_bits} - shift);
    return hn::Or(hn::LoadU(d, to + w), hn::Or(low, high));
  };
  const std::uint64_t last = words - hn::Lanes(d);
  const auto head = merged(0);
  const auto tail = merged(last);
  // The vectors in between are stored whole to cache lines.
  std::uint64_t w = hn::Lanes(d) - std::bit_cast<std::uintptr_t>(to) / sizeof(Word) % hn::Lanes(d);
  for (; w < last; w += hn::Lanes(d)) hn::StoreU(merged(w), d, to + w);
  hn::StoreU(head, d, to);
  hn::StoreU(tail, d, to + last);
}

HWY_INLINE void or_shifted(Word* to, std::uint64_t to_bit, const Word* from, std::uint64_t from_bit,
                           std::uint64_t length) {
  const std::uint64_t head = std::min(-to_bit % word_bits, length);
  const std::uint64_t words = (length - head) / word_bits;
  const std::uint64_t tail = (length - head) % word_bits;
  Word* const whole = to + (to_bit + head) / word_bits;
  const Word* const source = from + (from_bit + head) / word_bits;
  const auto shift = static_cast<int>((from_bit + head) % word_bits);
  if (words > 0 && shift == 0) or_words(whole, 0, source, 0, words, 1);
  if (words > 0 && shift != 0) or_shifted_words(whole, source, shift, words);
  if (head > 0) to[to_bit / word_bits] |= read_bits(from, from_bit, head) << to_bit % word_bits;
  if (tail > 0) whole[words] |= read_bits(from, from_bit + length - tail, tail);
}

void or_bits_kernel(BitRuns<Word> to, BitRuns<const Word> from, std::uint64_t length,
                    std::uint64_t runs) {
  if (length == 0) return;
  if ((to.first_bit | from.first_bit | length) % word_bits == 0) {
    or_words(to.words + to.first_bit / word_bits, to.stride,
             from.words + from.first_bit / word_bits, from.stride, length / word_bits, runs);
    return;
  }
  for (std::uint64_t run = 0; run < runs; ++run) {
    or_shifted(to.words + run * to.stride, to.first_bit, from.words + run * from.stride,
               from.first_bit, length);
  }
}

// Carry-save adders keep each bit's count in `ones`, `twos` and `fours`; only what overflows them
// is counted.
std::uint64_t count_ones_kernel(std::span<const Word> words) {
  const hn::ScalableTag<Word> d;
  auto ones = hn::Zero(d);
  auto twos = ones;
  auto fours = ones;
  auto eights = ones;
  const auto add = [](auto& sum, auto a, auto b) HWY_ATTR {
    const auto one_of_two = hn::Xor(a, b);
    const auto carry = hn::OrAnd(hn::And(a, b), sum, one_of_two);
    sum = hn::Xor(sum, one_of_two);
    return carry;
  };
  std::size_t w = 0;
  const auto add_four = [&]() HWY_ATTR {
    const auto load = [&](std::size_t i)
                          HWY_ATTR { return hn::LoadU(d, &words[w + i * hn::Lanes(d)]); };
    const auto first = add(ones, load(0), load(1));
    const auto second = add(ones, load(2), load(3));
    w += 4 * hn::Lanes(d);
    return add(twos, first, second);
  };
  while (w + 8 * hn::Lanes(d) <= words.size()) {
    const auto first = add_four();
    eights = hn::Add(eights, hn::PopulationCount(add(fours, first, add_four())));
  }
  auto sums = hn::Add(hn::ShiftLeft<1>(eights), hn::PopulationCount(fours));
  sums = hn::Add(hn::ShiftLeft<1>(sums), hn::PopulationCount(twos));
  sums = hn::Add(hn::ShiftLeft<1>(sums), hn::PopulationCount(ones));
  std::uint64_t count = hn::GetLane(hn::SumOfLanes(d, sums));
  for (; w < words.size(); ++w) count += hwy::PopCount(words[w]);
  return count;
}

std::uint64_t first_word_unlike_kernel(std::span<const Word> words, Word skipped) {
  const hn::ScalableTag<Word> d;
  std::size_t w = 0;
  for (; w + hn::Lanes(d) <= words.size(); w += hn::Lanes(d)) {
    const auto unlike = hn::Ne(hn::LoadU(d, &words[w]), hn::Set(d, skipped));
    const auto lane = hn::FindFirstTrue(d, opaque(unlike));
    if (lane >= 0) return w + static_cast<std::size_t>(lane);
  }
  while (w < words.size() && words[w] == skipped) ++w;
  return w;
}

const char* vector_target_kernel() { return hwy::TargetName(HWY_TARGET); }

}  // namespace gamesum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum {

void or_bits(BitRuns<Word> to, BitRuns<const Word> from, std::uint64_t length, std::uint64_t runs) {
  GAMESUM_DISPATCH(or_bits_kernel)(to, from, length, runs);
}

std::uint64_t count_ones(std::span<const Word> words) {
  return GAMESUM_DISPATCH(count_ones_kernel)(words);
}

std::uint64_t first_word_unlike(std::span<const Word> words, Word skipped) {
  return GAMESUM_DISPATCH(first_word_unlike_kernel)(words, skipped);
}

const char* vector_target() { return GAMESUM_DISPATCH(vector_target_kernel)(); }

}  // namespace gamesum
#endif
