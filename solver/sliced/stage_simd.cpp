#include "solver/sliced/stage_simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/stage_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// One vector of a cell, ORed with the same vector of each source.
template <class D>
HWY_INLINE hn::Vec<D> or_of(D d, const Word* words, const WordOffset* operands,
                            std::uint32_t sources) {
  const auto load = [&](std::uint32_t i) HWY_ATTR { return hn::LoadU(d, words + operands[i]); };
  auto sum = load(0);
  std::uint32_t s = 1;
  for (; s + 3 <= sources; s += 4) {
    sum = hn::Or3(sum, hn::Or3(load(s), load(s + 1), load(s + 2)), load(s + 3));
  }
  for (; s <= sources; ++s) sum = hn::Or(sum, load(s));
  return sum;
}

// The last vector of a cell overlaps the one before; shorter cells take narrower vectors.
template <std::size_t lanes = 8>
HWY_INLINE void gather_cells(const StageOperands stage) {
  const hn::CappedTag<Word, lanes> d;
  if constexpr (lanes > 1) {
    if (stage.cell_words < hn::Lanes(d)) return gather_cells<lanes / 2>(stage);
  }
  const std::uint64_t last = stage.cell_words - hn::Lanes(d);
  const WordOffset* operands = stage.operands;
  for (std::uint32_t cell = 0; cell < stage.cells; ++cell, operands += 1 + stage.sources) {
    Word* const target = stage.channels + operands[0];
    const auto tail = or_of(d, stage.channels + last, operands, stage.sources);
    for (std::uint64_t w = 0; w < last; w += hn::Lanes(d)) {
      hn::StoreU(or_of(d, stage.channels + w, operands, stage.sources), d, target + w);
    }
    hn::StoreU(tail, d, target + last);
  }
}

// Swaps the high half of each 2 * `shift` bits of `a` with the low half of those of `b`.
template <int shift, class D>
HWY_INLINE void swap_halves(D d, hn::Vec<D>& a, hn::Vec<D>& b) {
  const auto low = hn::Set(d, ~Word{0} / ((Word{1} << shift) + 1));
  const auto new_a = hn::Or(hn::And(low, a), hn::AndNot(low, hn::ShiftLeft<shift>(b)));
  b = hn::Or(hn::And(low, hn::ShiftRight<shift>(a)), hn::AndNot(low, b));
  a = new_a;
}

// Three of a transposition's six rounds, on the eight lines that are `unit` lines apart.
template <int unit, class D>
HWY_INLINE void swap_among_eight(D d, Word* first, std::uint64_t stride) {
  const auto line = [&](std::uint64_t i) { return first + i * unit * stride; };
  auto v0 = hn::Load(d, line(0)), v1 = hn::Load(d, line(1));
  auto v2 = hn::Load(d, line(2)), v3 = hn::Load(d, line(3));
  auto v4 = hn::Load(d, line(4)), v5 = hn::Load(d, line(5));
  auto v6 = hn::Load(d, line(6)), v7 = hn::Load(d, line(7));
  const auto round = [d]<int shift>(auto& a, auto& b, auto& c, auto& e, auto& f, auto& g, auto& h,
                                    auto& i) HWY_ATTR {
    swap_halves<shift>(d, a, b);
    swap_halves<shift>(d, c, e);
    swap_halves<shift>(d, f, g);
    swap_halves<shift>(d, h, i);
  };
  round.template operator()<unit>(v0, v1, v2, v3, v4, v5, v6, v7);
  round.template operator()<2 * unit>(v0, v2, v1, v3, v4, v6, v5, v7);
  round.template operator()<4 * unit>(v0, v4, v1, v5, v2, v6, v3, v7);
  hn::Store(v0, d, line(0)), hn::Store(v1, d, line(1));
  hn::Store(v2, d, line(2)), hn::Store(v3, d, line(3));
  hn::Store(v4, d, line(4)), hn::Store(v5, d, line(5));
  hn::Store(v6, d, line(6)), hn::Store(v7, d, line(7));
}

// Transposes the 64 x 64 bits under each word of a line. No bit leaves its vector lane.
template <class D>
HWY_NOINLINE void transpose(D d, Word* matrix, std::uint64_t stride, std::uint64_t words) {
  for (std::uint64_t w = 0; w < words; w += hn::Lanes(d)) {
    for (std::uint64_t i = 0; i < 8; ++i)
      swap_among_eight<1>(d, matrix + 8 * i * stride + w, stride);
    for (std::uint64_t i = 0; i < 8; ++i) swap_among_eight<8>(d, matrix + i * stride + w, stride);
  }
}

// Lines are whole vectors, so a cell is read with what follows it, and written back without.
template <std::size_t lanes = 8>
HWY_INLINE void resolve_cells(const StageOperands stage, const Columns& columns, Word* matrix) {
  const hn::CappedTag<Word, lanes> d;
  const std::uint64_t stride = columns.stride();
  if constexpr (lanes > 1) {
    if (stride < lanes) return resolve_cells<lanes / 2>(stage, columns, matrix);
  }
  const std::uint64_t words = stage.cell_words;
  const std::uint64_t step = 1 + stage.sources;
  for (std::uint64_t w = 0; w < words; w += hn::Lanes(d)) {
    for (std::uint64_t cell = 0; cell < stage.cells; ++cell) {
      const auto blocked =
          or_of(d, stage.channels + w, stage.operands + cell * step, stage.sources);
      hn::Store(blocked, d, matrix + cell * stride + w);
    }
  }
  for (std::uint64_t cell = 0; stage.carries != nullptr && cell < stage.cells; ++cell) {
    matrix[cell * stride + words] = stage.channels[stage.carries[cell]];
  }
  transpose(d, matrix, stride, words + (stage.carries != nullptr ? 1 : 0));
  columns.resolve(matrix);
  transpose(d, matrix, stride, words);
  for (std::uint64_t w = 0; w < words; w += hn::Lanes(d)) {
    const auto within = hn::FirstN(d, std::min<std::uint64_t>(words - w, hn::Lanes(d)));
    for (std::uint64_t cell = 0; cell < stage.cells; ++cell) {
      hn::BlendedStore(hn::Load(d, matrix + cell * stride + w), within, d,
                       stage.channels + stage.operands[cell * step] + w);
    }
  }
}

void gather_kernel(const StageOperands& stage) { gather_cells(stage); }

void gather_and_resolve_kernel(const StageOperands& stage, const Columns& columns, Word* matrix) {
  resolve_cells(stage, columns, matrix);
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

HWY_EXPORT(gather_kernel);
HWY_EXPORT(gather_and_resolve_kernel);

void gather(const StageOperands& stage) { HWY_DYNAMIC_DISPATCH(gather_kernel)(stage); }

void gather_and_resolve(const StageOperands& stage, const Columns& columns, Word* matrix) {
  HWY_DYNAMIC_DISPATCH(gather_and_resolve_kernel)(stage, columns, matrix);
}

}  // namespace gamesum::sliced
#endif
