#include "solver/sliced/kernels/values_simd.hpp"

#include <algorithm>
#include <array>

#include "base/dispatch.hpp"
#include "solver/sliced/kernels/graph_values.hpp"
#include "solver/sliced/plan/value_storage.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/sliced/kernels/values_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "base/masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::sliced::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using gamesum::HWY_NAMESPACE::lane_bits;

enum class Rule : std::uint8_t { remoteness, first_bracket, later_brackets };

template <Rule rule, class Cell>
class Diagonals {
 public:
  explicit HWY_INLINE Diagonals(Sheet<Cell>& sheet)
      : sheet_(sheet),
        own_(sheet.planes[p_plane]),
        near_count_(std::min(own_.lines.size(), near_lines)),
        far_(std::span(sheet.lines).subspan(near_count_)),
        has_far_reads_(!own_.codes.empty() || !own_.joins.empty() || !far_.empty()) {
    own_.lines = own_.lines.subspan(near_count_);
    for (std::size_t i = 0; i < near_lines; ++i) {
      near_[i] = i < near_count_ ? sheet.lines[i] : sheet.no_lines;
    }
  }

  [[nodiscard]] HWY_INLINE bool label(std::uint64_t first, std::uint64_t count) {
    if (!sheet_.row_arcs.empty()) return label_graph_row(first);
    if constexpr (rule == Rule::later_brackets) {
      return label_later_brackets(first, count);
    } else {
      return label_first_bracket();
    }
  }

  [[nodiscard]] HWY_INLINE bool label_first_bracket() {
    const std::uint64_t first_free_pass = sheet_.first_free_pass;
    const bool misere = sheet_.misere;
    V left = hn::Zero(d);
    for_each_vector(0, [&](M open, std::uint64_t t, std::uint64_t at, std::uint64_t y) HWY_ATTR {
      V seen = near_count_ > 0 ? near_join(y, 0) : hn::Zero(d);
      if (has_far_reads_) seen = join(seen, gather(own_, at, y, 0, 0));
      if (passed_ != nullptr) {
        const V both = join(seen, cell_of(hn::LoadU(d, passed_ + at), 0));
        seen = t < first_free_pass ? hn::IfThenZeroElse(is_none(seen), both) : both;
      }
      V cell = resolve(seen);
      if (misere) cell = hn::IfThenElse(is_none(seen), all(rule == Rule::remoteness ? 1 : 2), cell);
      cell = hn::IfThenElseZero(open, cell);
      left = hn::Or(left, cell);
      blend(open, cell, own_.cells + at);
      add_to_lines(cell, y, 0);
    });
    return rule == Rule::first_bracket && !hn::AllTrue(d, hn::Lt(left, top()));
  }

  [[nodiscard]] HWY_INLINE bool label_later_brackets(std::uint64_t first, std::uint64_t count) {
    bool is_any_left = false;
    for_each_vector(first, [&](M open, std::uint64_t, std::uint64_t at, std::uint64_t y) HWY_ATTR {
      const V codes = hn::LoadU(d, own_.cells + at);
      open = hn::And(open, hn::Eq(codes, top()));
      if (hn::AllFalse(d, open)) return;
      V bits = all(1);
      V starts = codes;
      for (std::uint64_t w = 0; w < count; ++w) {
        V seen = hn::Or(near_join(y, w), top());
        if (hn::AllFalse(d, hn::And(open, has_gap(seen)))) continue;
        if (has_far_reads_) seen = join(seen, gather(own_, at, y, first, w));
        if (passed_ != nullptr) seen = join(seen, cell_of(hn::LoadU(d, passed_ + at), first + w));
        const M found = hn::And(open, has_gap(seen));
        const V cell = hn::IfThenElseZero(found, hn::AndNot(seen, hn::Add(seen, all(1))));
        add_to_lines(cell, y, w);
        bits = hn::IfThenElse(found, cell, bits);
        starts = hn::IfThenElse(found, first_code(first + w), starts);
        open = hn::AndNot(found, open);
        if (hn::AllFalse(d, open)) break;
      }
      hn::StoreU(hn::Add(starts, bit_number(bits)), d, own_.cells + at);
      is_any_left |= !hn::AllFalse(d, open);
    });
    return is_any_left;
  }

  // Vectors bring in the moves of the other terms, and then hand the row's values to them.
  [[nodiscard]] HWY_INLINE bool label_graph_row(std::uint64_t bracket) {
    for (Lines<Cell>& line : near_) line.diagonal = line.cells + line.diagonals[0];
    for (Lines<Cell>& line : far_) line.diagonal = line.cells + line.diagonals[0];
    const std::uint64_t height = sheet_.height;
    Cell* const row = sheet_.scratch;
    for (std::uint64_t y = 0; y < height; y += hn::Lanes(d)) {
      hn::StoreU(join(near_join(y, 0), gather(own_, y, y, bracket, 0)), d, row + y);
    }
    const bool is_any_left = resolve_graph_row(sheet_, bracket);
    for (std::uint64_t y = 0; y < height; y += hn::Lanes(d)) {
      add_to_lines(
          hn::IfThenElseZero(hn::FirstN(d, std::min<std::uint64_t>(height - y, most_lanes)),
                             hn::LoadU(d, row + y)),
          y, 0);
    }
    return is_any_left;
  }

  // Lane l of a row is on the l-th diagonal after that of lane 0. It is picked in two stages.
  HWY_INLINE void unskew(const Unskewed<Cell>& rows) const {
    const std::uint64_t lanes = hn::Lanes(d);
    const std::uint64_t group = std::max<std::uint64_t>(lanes / 4, 1);
    const V lane = hn::Iota(d, 0);
    const auto pick = [&](const Cell* from, std::uint64_t stride, std::uint64_t count, V digit,
                          std::uint64_t unit) HWY_ATTR {
      V picked = hn::LoadU(d, from);
      for (std::uint64_t i = 1; i < count; ++i) {
        picked =
            hn::IfThenElse(hn::Eq(digit, all(i * unit)), hn::LoadU(d, from + i * stride), picked);
      }
      return picked;
    };
    const auto [values, p, row_words] = rows;
    Cell* const scratch = sheet_.scratch;
    const std::uint64_t width = sheet_.width;
    const std::uint64_t pitch = sheet_.pitch;
    for (std::uint64_t y = 0; y < sheet_.height; y += lanes) {
      const Cell* const codes = sheet_.planes[0].cells + y * pitch + y;
      for (std::uint64_t x = 0; x + 1 < width + group; ++x) {
        const V picked = pick(codes + x * pitch, group * pitch, lanes / group,
                              hn::AndNot(all(group - 1), lane), group);
        hn::StoreU(picked, d, scratch + x * lanes);
      }
      const auto inside = hn::FirstN(d, std::min(lanes, sheet_.height - y));
      for (std::uint64_t x = 0; x < width; ++x) {
        const V code = pick(scratch + x * lanes, lanes, group, hn::And(all(group - 1), lane), 1);
        hn::StoreU(hn::IfThenElseZero(inside, value_of(code)), d,
                   values + x * row_words * word_bits + y);
        const Word bits = lane_bits(d, hn::And(inside, is_p(code)));
        p[x * row_words + y / word_bits] |= bits << y % word_bits;
      }
    }
  }

 private:
  using D = hn::CappedTag<Cell, most_lanes>;
  using V = hn::Vec<D>;
  using M = hn::Mask<D>;
  static constexpr D d{};
  static constexpr std::size_t near_lines = 3;  // so many running joins are followed in registers

  // A copy, since to the compiler any vector store may change the original.
  struct Reads {
    explicit Reads(const SheetPlane<Cell>& plane)
        : cells(plane.cells), codes(plane.codes), joins(plane.joins), lines(plane.lines) {}
    Cell* cells;
    std::span<const Cell* const> codes;
    std::span<const Cell* const> joins;
    std::span<const Lines<Cell>> lines;
  };

  // Visits plane 0 once the others have their cells there.
  template <class Visit>
  HWY_INLINE void for_each_vector(std::uint64_t bracket, Visit visit) {
    const auto others = std::span(sheet_.planes).subspan(1);
    const std::uint64_t width = sheet_.width;
    const std::uint64_t height = sheet_.height;
    const std::uint64_t pitch = sheet_.pitch;
    const std::uint64_t lanes = hn::Lanes(d);
    for (std::uint64_t t = 0; t + 1 < width + height; ++t) {
      for (Lines<Cell>& line : near_) line.diagonal = line.cells + line.diagonals[t];
      for (Lines<Cell>& line : far_) line.diagonal = line.cells + line.diagonals[t];
      const std::uint64_t first = t + 1 - std::min(t + 1, width);
      const std::uint64_t end = std::min(t + 1, height);
      const V count = all(end - first);
      V place = hn::Sub(hn::Iota(d, 0), all(first % lanes));
      for (std::uint64_t y = first - first % lanes; y < end; y += lanes) {
        const std::uint64_t at = t * pitch + y;
        const M inside = hn::Lt(place, count);
        place = hn::Add(place, all(lanes));
        for (const SheetPlane<Cell>& plane : others) {
          V cell = gather(Reads(plane), at, y, bracket, 0);
          if (plane.expired != nullptr) {
            cell = hn::AndNot(hn::AndNot(top(), cell_of(hn::LoadU(d, plane.expired + at), bracket)),
                              cell);
          }
          if (plane.link_before != nullptr) {
            cell = hn::IfThenElse(is_none(cell), hn::LoadU(d, plane.link_before + at), cell);
          }
          blend(inside, cell, plane.cells + at);
        }
        visit(inside, t, at, y);
        for (const SheetPlane<Cell>& plane : others) {
          if (!plane.is_link) continue;
          const M is_stuck = hn::And(inside, is_none(hn::LoadU(d, plane.cells + at)));
          blend(is_stuck, cell_of(hn::LoadU(d, own_.cells + at), bracket), plane.cells + at);
        }
      }
    }
  }

  static HWY_INLINE V all(std::uint64_t number) { return hn::Set(d, static_cast<Cell>(number)); }
  static HWY_INLINE V top() { return all(top_bit<Cell>); }
  static HWY_INLINE V bit_number(V bit) { return hn::PopulationCount(hn::Sub(bit, all(1))); }
  static HWY_INLINE M is_none(V seen) { return hn::Eq(seen, hn::Zero(d)); }
  static HWY_INLINE M has_gap(V set) { return hn::Ne(set, all(UINT64_MAX)); }

  static HWY_INLINE V first_code(std::uint64_t bracket) {
    return all(top_bit<Cell> + bracket * bracket_values(sizeof(Cell)));
  }

  static HWY_INLINE void blend(M inside, V cell, Cell* cells) {
    hn::StoreU(hn::IfThenElse(inside, cell, hn::LoadU(d, cells)), d, cells);
  }

  static HWY_INLINE V join(V one, V other) {
    return rule == Rule::remoteness ? hn::Max(one, other) : hn::Or(one, other);
  }

  // A Grundy value outside the bracket becomes the top bit. A margin outside the game stays 0.
  static HWY_INLINE V cell_of(V code, std::uint64_t bracket) {
    if constexpr (rule == Rule::remoteness) return code;
    if constexpr (rule == Rule::first_bracket) return hn::Min(code, top());
    const V bit = hn::Min(hn::Sub(code, first_code(bracket)), all(bracket_values(sizeof(Cell))));
    return hn::Shl(hn::Min(code, all(1)), bit);
  }

  [[nodiscard]] HWY_INLINE V near_join(std::uint64_t y, std::uint64_t w) const {
    V seen = hn::Zero(d);
    for (const Lines<Cell>& line : near_) seen = join(seen, hn::LoadU(d, line.at(y, w)));
    return seen;
  }

  static HWY_INLINE V gather(const Reads& reads, std::uint64_t at, std::uint64_t y,
                             std::uint64_t first_bracket, std::uint64_t w) {
    V seen = hn::Zero(d);
    for (const Cell* codes : reads.codes) {
      seen = join(seen, cell_of(hn::LoadU(d, codes + at), first_bracket + w));
    }
    const auto two_from = [&](std::size_t i) HWY_ATTR {
      return join(hn::LoadU(d, reads.joins[i] + at), hn::LoadU(d, reads.joins[i + 1] + at));
    };
    for (std::size_t i = 0; i < reads.joins.size(); i += joins_at_once) {
      seen = join(join(seen, two_from(i)), two_from(i + 2));
    }
    for (const Lines<Cell>& line : reads.lines) seen = join(seen, hn::LoadU(d, line.at(y, w)));
    return seen;
  }

  HWY_INLINE void add_to_lines(V cell, std::uint64_t y, std::uint64_t w) const {
    const auto add_to = [&](const Lines<Cell>& line) HWY_ATTR {
      hn::StoreU(join(hn::LoadU(d, line.at(y, w)), cell), d, line.at(y, w));
    };
    for (std::size_t i = 0; i < near_lines; ++i) {
      if (i < near_count_) add_to(near_[i]);
    }
    for (const Lines<Cell>& line : far_) add_to(line);
  }

  static HWY_INLINE V resolve(V seen) {
    const V unseen = hn::Not(seen);
    if constexpr (rule == Rule::remoteness) {
      return hn::IfThenElse(hn::Lt(seen, top()), unseen, hn::Add(unseen, all(2)));
    }
    return hn::And(hn::Or(unseen, top()), hn::Add(hn::AndNot(top(), seen), all(1)));
  }

  static HWY_INLINE V value_of(V code) {
    const auto is_low = hn::Lt(code, top());
    if constexpr (rule == Rule::remoteness) {
      return hn::IfThenElse(is_low, hn::Sub(code, all(1)), hn::Not(code));
    }
    return hn::IfThenElse(is_low, bit_number(code), hn::Xor(code, top()));
  }

  static HWY_INLINE hn::Mask<D> is_p(V code) {
    return rule == Rule::remoteness ? hn::Gt(code, top()) : hn::Eq(code, all(1));
  }

  Sheet<Cell>& sheet_;
  Reads own_;  // but for the near lines
  std::size_t near_count_;
  std::array<Lines<Cell>, near_lines> near_;
  std::span<Lines<Cell>> far_;
  bool has_far_reads_;
  const Cell* passed_ = sheet_.passed;
};

template <class Cell>
bool label_brackets_kernel(Sheet<Cell>& sheet, std::uint64_t first, std::uint64_t count) {
  if (first > 0) return Diagonals<Rule::later_brackets, Cell>(sheet).label(first, count);
  if (sheet.measure == Measure::grundy)
    return Diagonals<Rule::first_bracket, Cell>(sheet).label(0, 1);
  return Diagonals<Rule::remoteness, Cell>(sheet).label(0, 1);
}

template <class Cell>
void unskew_kernel(Sheet<Cell>& sheet, const Unskewed<Cell>& rows) {
  if (sheet.measure == Measure::grundy)
    return Diagonals<Rule::first_bracket, Cell>(sheet).unskew(rows);
  Diagonals<Rule::remoteness, Cell>(sheet).unskew(rows);
}

}  // namespace gamesum::sliced::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum::sliced {

template <class Cell>
bool label_brackets(Sheet<Cell>& sheet, std::uint64_t first, std::uint64_t count) {
  return GAMESUM_DISPATCH(label_brackets_kernel<Cell>)(sheet, first, count);
}

template <class Cell>
void unskew(Sheet<Cell>& sheet, const Unskewed<Cell>& rows) {
  GAMESUM_DISPATCH(unskew_kernel<Cell>)(sheet, rows);
}

template bool label_brackets(Sheet<std::uint16_t>&, std::uint64_t, std::uint64_t);
template bool label_brackets(Sheet<std::uint32_t>&, std::uint64_t, std::uint64_t);
template void unskew(Sheet<std::uint16_t>&, const Unskewed<std::uint16_t>&);
template void unskew(Sheet<std::uint32_t>&, const Unskewed<std::uint32_t>&);

}  // namespace gamesum::sliced
#endif
