#include "solver/sliced/kernels/takes.hpp"

#include <algorithm>

#include "solver/sliced/kernels/columns.hpp"

namespace gamesum::sliced {
namespace {

constexpr std::uint64_t byte_bits = 8;

// Those that fit in a slab's row, rising.
std::vector<std::uint64_t> takes_in_row(const Plan& plan) {
  const Product row = row_game(plan.game, plan.shape.row);
  const Vertex last = std::min(plan.geometry.row_bits(), row.size()) - 1;
  std::vector<std::uint64_t> takes;
  row.component(0).for_each_successor(last, [&](Vertex to) { takes.push_back(last - to); });
  std::ranges::sort(takes);
  return takes;
}

// Bit k of `tabled` says that k may be taken.
HalfByteTables tables_for(unsigned tabled) {
  HalfByteTables tables;
  for (unsigned input = 0; input < tables.p.size(); ++input) {
    unsigned blocked = input;
    unsigned p = 0;
    for (unsigned bit = 0; bit < 4; ++bit) {
      if ((blocked >> bit & 1) != 0) continue;
      p |= 1U << bit;
      blocked |= tabled << bit;
    }
    tables.p.at(input) = static_cast<std::uint8_t>(p);
    tables.next.at(input) = blocked >> 4 & 15;
    tables.after_next.at(input) = blocked >> 8 & 15;
  }
  return tables;
}

void add_copied_take(Takes& takes, std::uint64_t take) {
  const auto shift = static_cast<int>(take % byte_bits);
  const auto copy =
      std::ranges::find(takes.copies, shift, &Takes::Copy::shift) - takes.copies.begin();
  if (copy == std::ssize(takes.copies)) {
    takes.copies.push_back({shift, each_byte * low_bits(shift)});
  }
  const auto offset =
      static_cast<std::int64_t>(copy * takes.copy_words - take / byte_bits * column_words);
  if (take < far_columns * byte_bits) {
    takes.near.push_back(offset);
  } else {
    takes.far.push_back({take / byte_bits / far_columns * far_columns, offset});
  }
}

}  // namespace

Takes compile_takes(const Plan& plan) {
  const Geometry& geometry = plan.geometry;
  const std::vector<std::uint64_t> lengths = takes_in_row(plan);
  Takes takes{.bits = geometry.row_bits()};
  if (geometry.segments_per_row() > 1 && !lengths.empty()) {
    takes.lent_words = words_for(lengths.back());
    takes.first_byte =
        (takes.lent_words * word_bits - lengths.back()) / byte_bits / far_columns * far_columns;
    takes.first_resolved_byte = takes.lent_words * word_columns - far_columns;
  }
  if (plan.shape.row.segment_words != 0) {
    takes.bits = (takes.lent_words + geometry.segment_words) * word_bits;
  }
  takes.end_byte = ceil_div(takes.bits, byte_bits * far_columns) * far_columns;
  takes.stride =
      line_words(ceil_div(geometry.segment_words, 8) * 8 + takes.lent_words, column_words);
  // Two more columns keep the copies out of each other's sets in the cache.
  takes.copy_words = (far_columns + takes.end_byte + 2) * column_words;
  unsigned tabled = 0;
  for (const std::uint64_t take : lengths) {
    if (take <= longest_tabled_take) {
      tabled |= 1U << take;
    } else {
      add_copied_take(takes, take);
    }
  }
  takes.tables = tables_for(tabled);
  return takes;
}

}  // namespace gamesum::sliced
