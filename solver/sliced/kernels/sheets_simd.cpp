// Each row of a sheet waits for the one before, so a vector's lanes go to different sheets. Eight
// words of each are gathered at a time, and transposed so that a vector holds one word of all.
#include "solver/sliced/kernels/sheets_simd.hpp"

#include <array>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/kernels/sheets_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "solver/sliced/kernels/lines-inl.hpp"
#include "solver/sliced/kernels/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

inline constexpr std::uint64_t step_words = 8;  // of each sheet; as many vectors hold them

// Where each vector starts in one plane. Vector i has a part of the sheet of lane i % lanes.
using Places = std::array<WordOffset, step_words>;

// Calls `work` with a function that turns the next word of every lane from blocked into P. The
// second heap's moves reach all rows before, and `open` is where none of those has had its
// P-position.
template <class D, class Work>
HWY_INLINE void with_resolver(D d, std::uint64_t bits, Work work) {
  const auto lowest_bit = [d](auto v) HWY_ATTR { return hn::And(v, hn::Sub(hn::Zero(d), v)); };
  if (bits <= word_bits) {
    auto open = hn::Set(d, low_bits(bits));
    return work([&](auto& word, std::size_t) HWY_ATTR {
      word = lowest_bit(hn::AndNot(word, open));
      open = hn::Xor(open, word);
    });
  }
  const std::uint64_t lanes = hn::Lanes(d);
  const std::uint64_t row_words = words_for(bits);
  HWY_ALIGN std::array<Word, most_sheet_row_words * sheet_batch> open_words;
  for (std::uint64_t w = 0; w < row_words; ++w) {
    hn::Store(hn::Set(d, low_bits(bits - w * word_bits)), d, &open_words[w * lanes]);
  }
  std::uint64_t w = 0;
  auto lacks_p = hn::FirstN(d, lanes);
  work([&](auto& word, std::size_t) HWY_ATTR {
    const auto open = hn::Load(d, &open_words[w * lanes]);
    const auto free = hn::AndNot(word, open);
    word = hn::IfThenElseZero(lacks_p, lowest_bit(free));
    hn::Store(hn::Xor(open, word), d, &open_words[w * lanes]);
    w = w + 1 == row_words ? 0 : w + 1;
    lacks_p = w == 0 ? hn::FirstN(d, lanes) : hn::And(lacks_p, hn::Eq(free, hn::Zero(d)));
  });
}

// The places are those in plane 0, and then those in each running OR. Only `left` words of each
// sheet are its own, and the others stay as they are.
template <class D, class Resolve>
HWY_INLINE void resolve_step(D d, Word* words, std::span<const Places> places, std::uint64_t left,
                             Resolve resolve) {
  auto v0 = hn::Zero(d), v1 = v0, v2 = v0, v3 = v0, v4 = v0, v5 = v0, v6 = v0, v7 = v0;
  const auto for_each_vector = [&](auto visit) HWY_ATTR {
    visit(v0, 0), visit(v1, 1), visit(v2, 2), visit(v3, 3);
    visit(v4, 4), visit(v5, 5), visit(v6, 6), visit(v7, 7);
  };
  for (const Places& at : places) {
    for_each_vector([&](auto& v, std::size_t i)
                        HWY_ATTR { v = hn::Or(v, hn::LoadU(d, words + at[i])); });
  }
  transpose_words(d, v0, v1, v2, v3, v4, v5, v6, v7);
  for_each_vector(resolve);
  transpose_words(d, v0, v1, v2, v3, v4, v5, v6, v7);
  if (left >= step_words) {
    for_each_vector([&](auto v, std::size_t i)
                        HWY_ATTR { hn::StoreU(v, d, words + places[0][i]); });
  } else {
    for_each_vector([&](auto& v, std::size_t i) HWY_ATTR {
      Word* const p = words + places[0][i];
      const auto is_own = hn::FirstN(d, left - std::min(left, i - i % hn::Lanes(d)));
      v = hn::IfThenElseZero(is_own, v);
      hn::StoreU(hn::IfThenElse(is_own, v, hn::LoadU(d, p)), d, p);
    });
  }
  for (const Places& at : places.subspan(1)) {
    for_each_vector([&](auto v, std::size_t i) HWY_ATTR {
      hn::StoreU(hn::Or(v, hn::LoadU(d, words + at[i])), d, words + at[i]);
    });
  }
}

HWY_FLATTEN void resolve_sheets_kernel(const StageOperands& operands_of_stage, std::uint64_t bits) {
  const StageOperands stage = operands_of_stage;  // a copy, which no store can change
  const hn::CappedTag<Word, sheet_batch> d;
  const std::size_t lanes = hn::Lanes(d);
  std::array<Places, 1 + most_sheet_running_ors> room;
  const auto places = std::span(room).first(1 + stage.running_or_count);
  for (std::size_t first = 0; first < stage.segments.size(); first += lanes) {
    for (std::size_t i = 0; i < step_words; ++i) {
      const std::size_t sheet = std::min(first + i % lanes, stage.segments.size() - 1);
      const auto part = static_cast<WordOffset>(i - i % lanes);
      places[0][i] = stage.segments[sheet] + part;
      for (std::size_t r = 0; r < stage.running_or_count; ++r) {
        places[1 + r][i] = stage.running_ors[sheet * stage.running_or_count + r] + part;
      }
    }
    with_resolver(d, bits, [&](auto resolve) HWY_ATTR {
      for (std::uint64_t w = 0; w < stage.segment_words; w += step_words) {
        resolve_step(d, stage.planes + w, places, stage.segment_words - w, resolve);
      }
    });
  }
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

void resolve_sheets(const StageOperands& stage, std::uint64_t bits) {
  GAMESUM_DISPATCH(resolve_sheets_kernel)(stage, bits);
}

}  // namespace gamesum::sliced
#endif
