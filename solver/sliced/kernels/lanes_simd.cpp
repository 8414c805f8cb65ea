#include "solver/sliced/kernels/lanes_simd.hpp"

#include <array>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/kernels/lanes_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "solver/sliced/kernels/lines-inl.hpp"
#include "solver/sliced/kernels/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

// Calls `work` with `count`, which is even, as a constant if it is small.
template <std::uint32_t most = 12, class Work>
HWY_INLINE void with_even_constant(std::uint32_t count, Work work) {
  if (count == most) return work(std::integral_constant<std::uint32_t, most>());
  if constexpr (most > 2) {
    with_even_constant<most - 2>(count, work);
  } else {
    work(count);
  }
}

template <class D>
HWY_NOINLINE void resolve_columns(D d, const Columns& columns, Word* matrix) {
  const std::uint32_t* operands = columns.operands.data();
  const auto load = [&](std::uint64_t i) HWY_ATTR { return hn::Load(d, matrix + operands[i]); };
  for (const ColumnRun run : columns.runs) {
    with_even_constant(run.successors, [&](auto successors) HWY_ATTR {
      const std::uint64_t end = 1 + successors;
      for (std::uint32_t column = 0; column < run.columns; ++column, operands += end) {
        auto blocked = load(0);
        for (std::uint64_t i = 1; i < end; i += 2) blocked = hn::Or3(blocked, load(i), load(i + 1));
        hn::Store(hn::Not(blocked), d, matrix + operands[0]);
      }
    });
  }
}

// From the last column to the first, so that each is read before it changes.
template <class D>
HWY_NOINLINE void follow_arcs(D d, const Columns& columns, Word* matrix) {
  const std::uint32_t* operands = columns.operands.data() + columns.operands.size();
  const auto load = [&](std::uint64_t i) HWY_ATTR { return hn::Load(d, matrix + operands[i]); };
  for (std::size_t r = columns.runs.size(); r-- > 0;) {
    const ColumnRun run = columns.runs[r];
    const std::uint64_t end = 1 + run.successors;
    for (std::uint32_t column = 0; column < run.columns; ++column) {
      operands -= end;
      auto reached = hn::Zero(d);
      for (std::uint64_t i = 1; i < end; i += 2) reached = hn::Or3(reached, load(i), load(i + 1));
      hn::Store(reached, d, matrix + operands[0]);
    }
  }
}

// `open` is the register's running OR, inverted: the segments that have no P-position yet in this
// run.
template <std::size_t groups, std::size_t running_ors = most_heaps_with_running_ors - 1, class D>
HWY_NOINLINE void resolve_nim_columns(D d, const Columns& columns, Word* matrix) {
  if constexpr (running_ors > 1) {
    if (columns.running_ors < running_ors)
      return resolve_nim_columns<groups, running_ors - 1>(d, columns, matrix);
  }
  const std::uint32_t* operands = columns.operands.data();
  for (const ColumnRun run : columns.runs) {
    std::array<Word*, running_ors> firsts{};
    for (Word*& first : firsts) first = matrix + *operands++;
    auto open = hn::Set(d, ~Word{0});
    for (std::uint64_t w = 0; w < run.columns * groups; w += groups) {
      Word* const column = matrix + *operands++;
      auto blocked = hn::Load(d, column);
      for (const Word* first : firsts) blocked = hn::Or(blocked, hn::Load(d, first + w));
      const auto p = hn::AndNot(blocked, open);
      open = hn::And(blocked, open);
      for (Word* first : firsts) hn::Store(hn::Or(hn::Load(d, first + w), p), d, first + w);
      hn::Store(p, d, column);
    }
  }
}

template <std::size_t groups>
HWY_INLINE void label_groups(const StageOperands& stage, const Columns& columns, Word* matrix,
                             bool resolves) {
  with_vectors_for_segments(stage.segment_words, [&](auto d) HWY_ATTR {
    gather_lines<groups>(d, stage, matrix, columns.stride);
    transpose(matrix, columns.stride, stage.segment_words * groups);
    std::fill_n(matrix + word_bits * columns.stride, columns.running_or_words, 0);
    const hn::CappedTag<Word, groups> column;
    for (std::size_t group = 0; group < groups; group += hn::Lanes(column)) {
      if (columns.running_ors > 0) {
        resolve_nim_columns<groups>(column, columns, matrix + group);
      } else {
        resolves ? resolve_columns(column, columns, matrix + group)
                 : follow_arcs(column, columns, matrix + group);
      }
    }
    transpose(matrix, columns.stride, stage.segment_words * groups);
    scatter_lines<groups>(d, stage, matrix, columns.stride);
  });
}

void label_in_lanes_kernel(const StageOperands& stage, std::span<const Columns> columns,
                           Word* matrix, bool resolves) {
  const std::uint64_t groups = line_segments(RowMethod::lanes, stage.segments.size());
  if (groups == 1) return label_groups<1>(stage, columns[0], matrix, resolves);
  if (groups == 2) return label_groups<2>(stage, columns[1], matrix, resolves);
  label_groups<4>(stage, columns[2], matrix, resolves);
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

void label_in_lanes(const StageOperands& stage, std::span<const Columns> columns, Word* matrix) {
  GAMESUM_DISPATCH(label_in_lanes_kernel)(stage, columns, matrix, true);
}

void follow_arcs_in_lanes(const StageOperands& stage, std::span<const Columns> columns,
                          Word* matrix) {
  GAMESUM_DISPATCH(label_in_lanes_kernel)(stage, columns, matrix, false);
}

}  // namespace gamesum::sliced
#endif
