#include "solver/sliced/kernels/bytes_simd.hpp"

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/kernels/bytes_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "solver/sliced/kernels/lines-inl.hpp"
#include "solver/sliced/kernels/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

HWY_INLINE Word* column_of(Word* matrix, std::uint64_t stride, std::uint64_t byte) {
  return matrix + byte % word_columns * stride + byte / word_columns * column_words;
}

// Replaces each byte, which is below 16, with its entry.
template <class D>
HWY_INLINE hn::Vec<D> look_up(D d, const ByteTable& table, hn::Vec<D> indices) {
#if HWY_TARGET == HWY_SCALAR
  Word entries = 0;
  for (unsigned shift = 0; shift < word_bits; shift += 8) {
    entries |= Word{table[hn::GetLane(indices) >> shift & 15]} << shift;
  }
  return hn::Set(d, entries);
#else
  const auto entries = hn::LoadDup128(hn::Repartition<std::uint8_t, D>(), table.data());
  return hn::TableLookupBytes(hn::BitCast(d, entries), indices);
#endif
}

// Turns a byte from blocked into P. `low` and `high` carry what earlier bytes block in its halves.
template <class D, class V>
HWY_INLINE V resolve_byte(D d, const HalfByteTables& tables, V blocked, V& low, V& high) {
  const V low_half = hn::Set(d, each_byte * 15);
  const V first = hn::OrAnd(low, blocked, low_half);
  const V second =
      hn::Or(hn::OrAnd(high, hn::ShiftRight<4>(blocked), low_half), look_up(d, tables.next, first));
  low = hn::Or(look_up(d, tables.after_next, first), look_up(d, tables.next, second));
  high = look_up(d, tables.after_next, second);
  return hn::Or(look_up(d, tables.p, first), hn::ShiftLeft<4>(look_up(d, tables.p, second)));
}

// ORs the far takes into four columns, whose place in the first copy is `copies`. They read only
// earlier columns, so one offset serves all four.
template <class D>
HWY_INLINE void block_far_takes(D d, std::span<const Takes::Far> takes, const Word* copies,
                                Word* columns, std::uint64_t stride) {
  auto v0 = hn::Load(d, columns);
  auto v1 = hn::Load(d, columns + stride);
  auto v2 = hn::Load(d, columns + 2 * stride);
  auto v3 = hn::Load(d, columns + 3 * stride);
  for (const Takes::Far& take : takes) {
    const Word* const reached = copies + take.offset;
    v0 = hn::Or(v0, hn::Load(d, reached));
    v1 = hn::Or(v1, hn::Load(d, reached + column_words));
    v2 = hn::Or(v2, hn::Load(d, reached + 2 * column_words));
    v3 = hn::Or(v3, hn::Load(d, reached + 3 * column_words));
  }
  hn::Store(v0, d, columns);
  hn::Store(v1, d, columns + stride);
  hn::Store(v2, d, columns + 2 * stride);
  hn::Store(v3, d, columns + 3 * stride);
}

// A byte of a copy: P moved up, and filled up from the byte before.
template <class D, class V>
HWY_INLINE V shifted(D d, V byte, V before, Takes::Copy copy) {
  if (copy.shift == 0) return byte;
  const V filled = hn::Set(d, copy.filled);
  return hn::OrAnd(hn::AndNot(filled, hn::ShiftLeftSame(byte, copy.shift)), filled,
                   hn::ShiftRightSame(before, 8 - copy.shift));
}

// Lent columns are known already, and only need their copies. Returns the last of them.
template <class D>
HWY_INLINE hn::Vec<D> copy_lent_bytes(D d, const Takes& takes, Word* matrix) {
  const std::uint64_t stride = takes.stride;
  const std::uint64_t first = takes.first_byte;
  const std::uint64_t end = takes.first_resolved_byte;
  Word* places = matrix + word_columns * stride + far_columns * column_words;
  auto before = hn::Zero(d);
  for (const Takes::Copy copy : takes.copies) {
    before = hn::Zero(d);
    for (std::uint64_t byte = first; byte < end; ++byte) {
      const auto p = hn::Not(hn::Load(d, column_of(matrix, stride, byte)));
      hn::Store(shifted(d, p, before, copy), d, places + byte * column_words);
      before = p;
    }
    places += takes.copy_words;
  }
  return before;
}

template <bool has_copies, class D>
HWY_NOINLINE void resolve_bytes(D d, const Takes& takes, Word* matrix) {
  // Locals, which no store can change.
  const std::span near(takes.near);
  const std::span far(takes.far);
  const std::span copies(takes.copies);
  const std::uint64_t stride = takes.stride;
  const std::uint64_t copy_words = takes.copy_words;
  const std::uint64_t end = takes.end_byte;
  const HalfByteTables tables = takes.tables;
  auto low = hn::Zero(d);
  auto high = low;
  auto before = has_copies ? copy_lent_bytes(d, takes, matrix) : low;
  std::size_t reachable = 0;
  for (std::uint64_t byte = takes.first_resolved_byte; byte < end; byte += far_columns) {
    Word* column = column_of(matrix, stride, byte);
    Word* place = matrix + word_columns * stride + (far_columns + byte) * column_words;
    while (has_copies && reachable < far.size() && far[reachable].first_byte <= byte) ++reachable;
    if (reachable > 0) block_far_takes(d, far.first(reachable), place, column, stride);
    for (std::uint64_t i = 0; i < far_columns; ++i, column += stride, place += column_words) {
      auto blocked = hn::Load(d, column);
      // The shortest take comes last, as its column may still be in the making.
      for (std::size_t take = near.size(); has_copies && take-- > 0;) {
        blocked = hn::Or(blocked, hn::Load(d, place + near[take]));
      }
      const auto p = resolve_byte(d, tables, blocked, low, high);
      hn::Store(p, d, column);
      for (std::size_t copy = 0; has_copies && copy < copies.size(); ++copy) {
        hn::Store(shifted(d, p, before, copies[copy]), d, place + copy * copy_words);
      }
      before = p;
    }
  }
}

// What lies past the end of a row has been labelled with the rest, and must be 0 again.
template <class D>
HWY_INLINE void clear_past_row(D d, const Takes& takes, Word* matrix) {
  for (std::uint64_t byte = takes.bits / 8; byte < takes.end_byte; ++byte) {
    Word* const column = column_of(matrix, takes.stride, byte);
    const Word in_row = byte == takes.bits / 8 ? each_byte * low_bits(takes.bits % 8) : 0;
    hn::Store(hn::And(hn::Load(d, column), hn::Set(d, in_row)), d, column);
  }
}

// The words before a segment come in as "blocked unless P". Before the row's start all is blocked:
// other slabs' moves are in the segments already.
HWY_INLINE void lend_words(const StageOperands& stage, const Takes& takes,
                           Word* HWY_RESTRICT matrix) {
  const hn::CappedTag<Word, 4> d;
  const std::uint64_t count = takes.lent_words;
  for (std::size_t segment = 0; segment < stage.segments.size();
       segment += column_words, matrix += takes.stride) {
    const auto word = [&](std::size_t i, std::uint64_t w) {
      return stage.planes + stage.segments[segment + i] - (count - w);
    };
    const auto in_row = [&](std::size_t i, std::uint64_t w) {
      return static_cast<std::uint64_t>(stage.places[segment + i]) + w >= count;
    };
    std::uint64_t w = count;
    for (const std::uint64_t lanes = hn::Lanes(d); w >= lanes; w -= lanes) {
      const std::uint64_t first = w - lanes;
      if (!in_row(0, first) || !in_row(1, first) || !in_row(2, first) || !in_row(3, first)) break;
      const auto load = [&](std::size_t i)
                            HWY_ATTR { return hn::Not(hn::LoadU(d, word(i, first))); };
      hn::StoreInterleaved4(load(0), load(1), load(2), load(3), d, matrix + first * column_words);
    }
    while (w-- > 0) {
      for (std::size_t i = 0; i < column_words; ++i) {
        matrix[w * column_words + i] = in_row(i, w) ? ~*word(i, w) : ~Word{0};
      }
    }
  }
}

HWY_INLINE void transpose_lines(Word* matrix, std::uint64_t stride, std::uint64_t words) {
  const hn::CappedTag<Word, 8> d;
  for (std::uint64_t w = 0; w < words; w += hn::Lanes(d)) transpose_bytes(d, matrix + w, stride);
}

void label_in_bytes_kernel(const StageOperands& stage, const Takes& takes, Word* matrix) {
  const std::uint64_t words = (takes.lent_words + stage.segment_words) * column_words;
  Word* const own = matrix + takes.lent_words * column_words;
  using Column = hn::CappedTag<Word, column_words>;
  with_vectors_for_segments(stage.segment_words, [&](auto d) HWY_ATTR {
    gather_lines<column_words>(d, stage, own, takes.stride);
    if (takes.lent_words > 0) lend_words(stage, takes, matrix);
    transpose_lines(matrix, takes.stride, words);
    for (Word* part = matrix; part < matrix + column_words; part += hn::Lanes(Column())) {
      takes.copies.empty() ? resolve_bytes<false>(Column(), takes, part)
                           : resolve_bytes<true>(Column(), takes, part);
      clear_past_row(Column(), takes, part);
    }
    // Lent words do not go back, so whole vectors of them are skipped.
    const std::uint64_t skipped = takes.lent_words * column_words / 8 * 8;
    transpose_lines(matrix + skipped, takes.stride, words - skipped);
    scatter_lines<column_words>(d, stage, own, takes.stride);
  });
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

void label_in_bytes(const StageOperands& stage, const Takes& takes, Word* matrix) {
  GAMESUM_DISPATCH(label_in_bytes_kernel)(stage, takes, matrix);
}

}  // namespace gamesum::sliced
#endif
