#include "solver/sliced/lanes_simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/lanes_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "solver/sliced/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

// Fills one vector's worth of a line from its `groups` cells, whose words it interleaves. A cell is
// read in whole vectors, with what follows it.
template <std::size_t groups, class D>
HWY_INLINE void gather_line(D d, const Word* words, const WordOffset* operands, std::uint64_t step,
                            Word* line) {
  const auto load = [&](std::uint64_t group, std::uint64_t i) HWY_ATTR {
    return group < groups ? hn::LoadU(d, words + operands[group * step + i]) : hn::Zero(d);
  };
  auto v0 = load(0, 0);
  auto v1 = load(1, 0);
  auto v2 = load(2, 0);
  auto v3 = load(3, 0);
  for (std::uint64_t i = 1; i < step; i += 2) {
    v0 = hn::Or3(v0, load(0, i), load(0, i + 1));
    v1 = hn::Or3(v1, load(1, i), load(1, i + 1));
    v2 = hn::Or3(v2, load(2, i), load(2, i + 1));
    v3 = hn::Or3(v3, load(3, i), load(3, i + 1));
  }
  if constexpr (groups == 1) hn::Store(v0, d, line);
  if constexpr (groups == 2) hn::StoreInterleaved2(v0, v1, d, line);
  if constexpr (groups == 4) hn::StoreInterleaved4(v0, v1, v2, v3, d, line);
}

// The way back, for the first `count` words of the vector.
template <std::size_t groups, class D>
HWY_INLINE void scatter_line(D d, Word* words, const WordOffset* operands, std::uint64_t step,
                             const Word* line, std::uint64_t count) {
  auto v0 = hn::Load(d, line);
  auto v1 = v0;
  auto v2 = v0;
  auto v3 = v0;
  if constexpr (groups == 2) hn::LoadInterleaved2(d, line, v0, v1);
  if constexpr (groups == 4) hn::LoadInterleaved4(d, line, v0, v1, v2, v3);
  const auto store = [&](auto v, std::uint64_t group) HWY_ATTR {
    if (group < groups)
      hn::BlendedStore(v, hn::FirstN(d, count), d, words + operands[group * step]);
  };
  // A stage is padded with copies of its last cell, which all come out the same.
  store(v0, 0);
  store(v1, 1);
  store(v2, 2);
  store(v3, 3);
}

template <class D>
HWY_NOINLINE void resolve_columns(D d, const Columns& columns, Word* matrix) {
  const std::uint32_t* operands = columns.operands.data();
  const auto load = [&](std::uint64_t i) HWY_ATTR { return hn::Load(d, matrix + operands[i]); };
  auto p1 = hn::Zero(d);
  auto p2 = p1;
  auto p3 = p1;
  auto p4 = p1;
  for (const ColumnRun run : columns.runs) {
    const auto mask = [&](unsigned back)
                          HWY_ATTR { return hn::Set(d, 0 - Word{run.near >> back & 1}); };
    const auto m1 = mask(0);
    const auto m2 = mask(1);
    const auto m3 = mask(2);
    const auto m4 = mask(3);
    for (std::uint32_t column = 0; column < run.columns; ++column, operands += 1 + run.far) {
      auto blocked = load(0);
      for (std::uint64_t i = 1; i < run.far; i += 2)
        blocked = hn::Or3(blocked, load(i), load(i + 1));
      if (run.near != 0) {
        blocked = hn::OrAnd(hn::OrAnd(hn::OrAnd(blocked, p4, m4), p3, m3), p2, m2);
        blocked = hn::Or(blocked, hn::And(p1, m1));
      }
      p4 = p3;
      p3 = p2;
      p2 = p1;
      p1 = hn::Xor(blocked, hn::Set(d, ~Word{0}));
      hn::Store(p1, d, matrix + operands[0]);
    }
  }
}

template <std::size_t groups, std::size_t lanes>
HWY_NOINLINE void label_groups(const StageOperands stage, const Columns& columns, Word* matrix) {
  const hn::CappedTag<Word, lanes> d;
  const std::uint64_t words = stage.cell_words;
  const std::uint64_t step = 1 + stage.sources;
  const std::uint64_t stride = columns.stride;
  const std::uint64_t lines = stage.cells / groups;
  for (std::uint64_t line = 0; line < lines; ++line) {
    for (std::uint64_t w = 0; w < words; w += hn::Lanes(d)) {
      gather_line<groups>(d, stage.channels + w, stage.operands + line * groups * step, step,
                          matrix + line * stride + w * groups);
    }
  }
  for (std::uint64_t cell = 0; stage.carries != nullptr && cell < stage.cells; ++cell) {
    matrix[cell / groups * stride + words * groups + cell % groups] =
        stage.channels[stage.carries[cell]];
  }
  transpose(matrix, stride, (words + (stage.carries != nullptr ? 1 : 0)) * groups);
  const hn::CappedTag<Word, groups> column;
  for (std::size_t group = 0; group < groups; group += hn::Lanes(column)) {
    resolve_columns(column, columns, matrix + group);
  }
  transpose(matrix, stride, words * groups);
  for (std::uint64_t w = 0; w < words; w += hn::Lanes(d)) {
    const std::uint64_t count = std::min<std::uint64_t>(words - w, hn::Lanes(d));
    for (std::uint64_t line = 0; line < lines; ++line) {
      scatter_line<groups>(d, stage.channels + w, stage.operands + line * groups * step, step,
                           matrix + line * stride + w * groups, count);
    }
  }
}

template <std::size_t lanes>
HWY_INLINE void label_cells(const StageOperands& stage, std::span<const Columns> columns,
                            Word* matrix) {
  if (stage.cells <= word_bits) return label_groups<1, lanes>(stage, columns[0], matrix);
  if (stage.cells <= 2 * word_bits) return label_groups<2, lanes>(stage, columns[1], matrix);
  label_groups<4, lanes>(stage, columns[2], matrix);
}

void label_in_lanes_kernel(const StageOperands& stage, std::span<const Columns> columns,
                           Word* matrix) {
  if (stage.cell_words <= 4) return label_cells<4>(stage, columns, matrix);
  label_cells<8>(stage, columns, matrix);
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

HWY_EXPORT(label_in_lanes_kernel);

void label_in_lanes(const StageOperands& stage, std::span<const Columns> columns, Word* matrix) {
  HWY_DYNAMIC_DISPATCH(label_in_lanes_kernel)(stage, columns, matrix);
}

}  // namespace gamesum::sliced
#endif
