#include "solver/sliced/kernels/first_free_simd.hpp"

#include <array>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/kernels/first_free_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "solver/sliced/kernels/lines-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

// A bit for each word that is all blocked.
template <class D>
HWY_INLINE Word full_words(D d, hn::Vec<D> blocked) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(d, hn::Eq(blocked, hn::Set(d, ~Word{0})), bits.data());
  return bits[0];
}

// The first word with a bit that is not blocked at `base` or at a source, or else the last. The
// search reads four vectors at a time, with what follows the row.
template <class D>
HWY_INLINE std::uint64_t first_open_word(D d, const Word* row, std::uint64_t words, WordOffset base,
                                         std::span<const WordOffset> sources) {
  const std::uint64_t lanes = hn::Lanes(d);
  std::uint64_t w = 0;
  for (std::uint64_t full = 4 * lanes; full == 4 * lanes && w < words; w += full) {
    const auto load = [&](std::ptrdiff_t offset, std::uint64_t i)
                          HWY_ATTR { return hn::LoadU(d, row + w + offset + i * lanes); };
    auto v0 = load(base, 0);
    auto v1 = load(base, 1);
    auto v2 = load(base, 2);
    auto v3 = load(base, 3);
    for (const WordOffset offset : sources) {
      v0 = hn::Or(v0, load(offset, 0));
      v1 = hn::Or(v1, load(offset, 1));
      v2 = hn::Or(v2, load(offset, 2));
      v3 = hn::Or(v3, load(offset, 3));
    }
    full = std::countr_one(full_words(d, v0) | full_words(d, v1) << lanes |
                           full_words(d, v2) << 2 * lanes | full_words(d, v3) << 3 * lanes);
  }
  return std::min(w, words - 1);
}

// For a short row, a call to memset would cost as much as all the rest.
template <class D>
HWY_INLINE void clear_row(D d, Word* row, std::uint64_t words) {
  const std::uint64_t lanes = hn::Lanes(d);
  if (words < lanes || words > 4 * lanes) return static_cast<void>(std::fill_n(row, words, 0));
  for (std::uint64_t i = 0; i < 4; ++i) {
    hn::StoreU(hn::Zero(d), d, row + std::min(i * lanes, words - lanes));
  }
}

// A row has one P-position at most, so only one word of each running OR changes. All searches come
// first, as the processor overlaps short steps better than long ones.
template <bool blank, class D>
HWY_NOINLINE void label_rows(D d, const StageOperands stage, std::uint64_t bits,
                             Word* row_carries) {
  Word uncut = 0;
  const auto carry_of = [&](std::size_t i) -> Word& {
    if (row_carries == nullptr) return uncut = 0;
    return row_carries[stage.segments[i] / static_cast<WordOffset>(stage.segment_words)];
  };
  std::array<std::uint64_t, most_plain_batch> open_words;
  const WordOffset* next = stage.sources;
  for (std::size_t i = 0; i < stage.segments.size(); ++i) {
    const std::span<const WordOffset> sources = LineSources(next, 1).shared;
    open_words[i] = carry_of(i) != 0
                        ? 0
                        : first_open_word(d, stage.planes + stage.segments[i], stage.segment_words,
                                          blank ? sources[0] : 0, sources.subspan(blank ? 1 : 0));
  }
  const Word padding = ~low_bits(bits - (stage.segment_words - 1) * word_bits);
  next = stage.sources;
  for (std::size_t i = 0; i < stage.segments.size(); ++i) {
    const std::uint64_t w = open_words[i];
    Word* const word = stage.planes + stage.segments[i] + w;
    Word blocked = (blank ? 0 : *word) | (padding & -Word{w + 1 == stage.segment_words});
    for (const WordOffset offset : LineSources(next, 1).shared) blocked |= word[offset];
    Word& carry = carry_of(i);
    const Word p = (blocked + 1) & ~blocked & -Word{carry == 0};
    if (!blank) clear_row(d, word - w, stage.segment_words);
    // A needless store would hold up the next row's loads.
    if (p == 0) continue;
    carry = *word = p;
    const WordOffset* const places = stage.running_ors + i * stage.running_or_count;
    for (std::size_t t = 0; t < stage.running_or_count; ++t) stage.planes[places[t] + w] |= p;
  }
}

void label_first_free_kernel(const StageOperands& stage, std::uint64_t bits, bool blank,
                             Word* row_carries) {
  with_vectors_for_segments(ceil_div(stage.segment_words, 4), [&](auto d) HWY_ATTR {
    blank ? label_rows<true>(d, stage, bits, row_carries)
          : label_rows<false>(d, stage, bits, row_carries);
  });
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

void label_first_free(const StageOperands& stage, std::uint64_t bits, bool blank,
                      Word* row_carries) {
  GAMESUM_DISPATCH(label_first_free_kernel)(stage, bits, blank, row_carries);
}

}  // namespace gamesum::sliced
#endif
