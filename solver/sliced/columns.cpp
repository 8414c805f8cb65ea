#include "solver/sliced/columns.hpp"

#include <algorithm>
#include <utility>

namespace gamesum::sliced {
namespace {

// Columns of one level do not wait for each other, so in this order the processor overlaps them.
std::vector<std::uint64_t> by_level(const Product& row, std::uint64_t first, std::uint64_t count) {
  std::vector<std::pair<Level, std::uint64_t>> keyed;
  keyed.reserve(count);
  for (std::uint64_t position = first; position < first + count; ++position) {
    Level level = 0;
    for (std::size_t term = 0; term < row.terms().size(); ++term) {
      level += row.component(term).tier(row.vertex(PositionId{position}, term));
    }
    keyed.emplace_back(level, position);
  }
  std::ranges::sort(keyed);
  std::vector<std::uint64_t> positions(count);
  std::ranges::transform(keyed, positions.begin(), [](const auto& key) { return key.second; });
  return positions;
}

void add_column(Columns& columns, std::uint32_t column, const std::vector<std::uint32_t>& far,
                std::uint32_t near) {
  const auto count = static_cast<std::uint32_t>(far.size() + far.size() % 2);
  if (columns.runs.empty() || count != columns.runs.back().far ||
      near != columns.runs.back().near) {
    columns.runs.push_back({0, count, near});
  }
  ++columns.runs.back().columns;
  columns.operands.insert(columns.operands.end(), 1 + count - far.size(), column);
  columns.operands.insert(columns.operands.end(), far.rbegin(), far.rend());
}

// With each operand the number of a bit in the cell.
Columns columns_by_bit(const Plan& plan) {
  const Product row = row_game(plan.game, plan.shape.row);
  const bool is_heap =
      row.terms().size() == 1 && box_axis(plan.game, plan.shape.row.axes[0]).box != nullptr;
  // In a split row the cell before lends its last word, which lies after the cell's own.
  const std::uint64_t lent = plan.shape.row.cell_words != 0 ? word_bits : 0;
  const std::uint64_t bits =
      lent != 0 ? plan.geometry.cell_words * word_bits : plan.geometry.row_bits();
  const auto bit_of = [&](std::uint64_t position) {
    return static_cast<std::uint32_t>(position < lent ? bits + position : position - lent);
  };
  Columns columns;
  std::vector<std::uint32_t> far;
  for (const std::uint64_t position : by_level(row, lent, bits)) {
    std::uint32_t near = 0;
    far.clear();
    row.any_successor(PositionId{position}, [&](PositionId successor) {
      const std::uint64_t to = index_of(successor);
      if (is_heap && to >= lent && position - to <= near_columns) {
        near |= 1U << (position - to - 1);
      } else {
        far.push_back(bit_of(to));
      }
      return false;
    });
    add_column(columns, bit_of(position), far, near);
  }
  return columns;
}

}  // namespace

std::vector<Columns> compile_columns(const Plan& plan) {
  const std::uint64_t cell_words = plan.geometry.cell_words;
  std::vector all(std::bit_width(most_groups(cell_words)), columns_by_bit(plan));
  std::uint64_t groups = 1;
  for (Columns& columns : all) {
    columns.stride = line_words(cell_words, groups);
    for (std::uint32_t& bit : columns.operands) {
      bit = static_cast<std::uint32_t>(bit % word_bits * columns.stride + bit / word_bits * groups);
    }
    groups *= 2;
  }
  return all;
}

}  // namespace gamesum::sliced
