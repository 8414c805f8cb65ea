#include "solver/sliced/columns.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gamesum::sliced {
namespace {

constexpr std::uint32_t most_unrolled = 16;

// The nearest successor comes last, so that the other ORs need not wait for it.
template <std::uint32_t successors>
void resolve_unrolled(Word* matrix, const std::uint32_t* operands, std::uint32_t columns) {
  for (; columns > 0; --columns, operands += 1 + successors) {
    Word blocked = matrix[operands[0]];
#pragma GCC unroll 16
    for (std::uint32_t s = 1; s <= successors; ++s) blocked |= matrix[operands[s]];
    matrix[operands[0]] = ~blocked;
  }
}

void resolve_many(Word* matrix, const std::uint32_t* operands, std::uint32_t columns,
                  std::uint32_t successors) {
  for (; columns > 0; --columns, operands += 1 + successors) {
    Word blocked = matrix[operands[0]];
    for (const std::uint32_t* four = operands + 1; four < operands + successors; four += 4) {
      blocked |= (matrix[four[0]] | matrix[four[1]]) | (matrix[four[2]] | matrix[four[3]]);
    }
    matrix[operands[0]] = ~blocked;
  }
}

constexpr auto unrolled =
    []<std::uint32_t... successors>(std::integer_sequence<std::uint32_t, successors...>) {
      return std::array{&resolve_unrolled<successors>...};
    }(std::make_integer_sequence<std::uint32_t, most_unrolled + 1>());

}  // namespace

std::uint64_t Columns::stride_for(std::uint64_t words) {
  return words <= 8 ? std::bit_ceil(words) : ceil_div(words, 8) * 8;
}

Columns::Columns(const Plan& plan) {
  const bool is_split = plan.shape.row.cell_words != 0;
  const std::uint64_t words = plan.geometry.cell_words;
  stride_ = stride_for(words + (is_split ? 1 : 0));
  // The cell before a split row's cell lends its last word, which lies after the cell's own.
  const std::uint64_t lent = is_split ? word_bits : 0;
  const auto word_of = [&](std::uint64_t position) {
    const std::uint64_t column = position < lent ? words * word_bits + position : position - lent;
    return static_cast<std::uint32_t>(column % word_bits * stride_ + column / word_bits);
  };

  const Product row = row_game(plan.game, plan.shape.row);
  // Columns of one level do not wait for each other, so the processor overlaps them.
  std::vector<std::pair<Level, std::uint64_t>> order(is_split ? words * word_bits
                                                              : plan.geometry.row_bits());
  for (std::uint64_t column = 0; column < order.size(); ++column) {
    order[column].second = column + lent;
    for (std::size_t term = 0; term < row.terms().size(); ++term) {
      order[column].first += row.component(term).tier(row.vertex(PositionId{column + lent}, term));
    }
  }
  std::ranges::sort(order);
  for (const auto& [level, position] : order) {
    std::vector<std::uint32_t> successors;
    row.any_successor(PositionId{position}, [&](PositionId to) {
      successors.push_back(word_of(index_of(to)));
      return false;
    });
    std::ranges::reverse(successors);
    add(word_of(position), std::move(successors));
  }
}

void Columns::add(std::uint32_t column, std::vector<std::uint32_t> successors) {
  // Listing the column itself changes nothing, and is cheaper than starting another run.
  auto count = static_cast<std::uint32_t>(successors.size());
  if (count > most_unrolled) count = (count + 3) / 4 * 4;
  if (runs_.empty() || count > runs_.back().successors || count + 2 < runs_.back().successors) {
    runs_.push_back({0, count});
  }
  ++runs_.back().columns;
  operands_.insert(operands_.end(), 1 + runs_.back().successors - successors.size(), column);
  operands_.insert(operands_.end(), successors.begin(), successors.end());
}

void Columns::resolve(Word* matrix) const {
  const std::uint32_t* operands = operands_.data();
  for (const auto [columns, successors] : runs_) {
    if (successors <= most_unrolled) {
      unrolled[successors](matrix, operands, columns);
    } else {
      resolve_many(matrix, operands, columns, successors);
    }
    operands += std::size_t{columns} * (1 + successors);
  }
}

}  // namespace gamesum::sliced
