#include "solver/sliced/columns.hpp"

#include <algorithm>
#include <utility>

#include "solver/sliced/program.hpp"

namespace gamesum::sliced {
namespace {

// Columns of one level do not wait for each other, so in this order the processor overlaps them.
std::vector<std::uint32_t> by_level(const Product& row) {
  std::vector<std::pair<Level, std::uint32_t>> keyed(row.size());
  for (std::uint32_t position = 0; position < keyed.size(); ++position) {
    keyed[position].second = position;
    for (std::size_t term = 0; term < row.terms().size(); ++term) {
      keyed[position].first += row.component(term).tier(row.vertex(PositionId{position}, term));
    }
  }
  std::ranges::sort(keyed);
  std::vector<std::uint32_t> positions(keyed.size());
  std::ranges::transform(keyed, positions.begin(), [](const auto& key) { return key.second; });
  return positions;
}

bool has_tallies(const Component& term) {
  const auto* heap = dynamic_cast<const Box*>(&term);
  return heap != nullptr && is_nim(heap->rule()) && heap->size() >= least_tallied_heap;
}

void add_column(Columns& columns, std::uint32_t column, std::span<const std::uint32_t> successors,
                std::span<const std::uint32_t> tallies) {
  const std::size_t padding = (successors.size() + tallies.size()) % 2;
  const ColumnRun form{0, static_cast<std::uint32_t>(successors.size() + padding),
                       static_cast<std::uint32_t>(tallies.size())};
  if (columns.runs.empty() || form.successors != columns.runs.back().successors) {
    columns.runs.push_back(form);
  }
  ++columns.runs.back().columns;
  columns.operands.insert(columns.operands.end(), 1 + padding, column);
  columns.operands.insert(columns.operands.end(), successors.rbegin(), successors.rend());
  columns.operands.insert(columns.operands.end(), tallies.begin(), tallies.end());
}

// With each operand a number: that of a bit in the row or, from the row's size on, of a tally.
Columns numbered_columns(const Product& row) {
  Columns columns;
  std::vector<std::uint32_t> successors;
  std::vector<std::uint32_t> tallies;
  for (const std::uint32_t position : by_level(row)) {
    successors.clear();
    tallies.clear();
    columns.tally_words = 0;
    for (std::size_t term = 0; term < row.terms().size(); ++term) {
      const Component& component = row.component(term);
      const std::uint64_t stride = row.stride(term);
      if (has_tallies(component)) {
        const auto others = position / stride / component.size() * stride + position % stride;
        tallies.push_back(static_cast<std::uint32_t>(row.size() + columns.tally_words + others));
        columns.tally_words += row.size() / component.size();
        continue;
      }
      const Vertex from = row.vertex(PositionId{position}, term);
      component.for_each_successor(from, [&](Vertex to) {
        successors.push_back(static_cast<std::uint32_t>(position - (from - to) * stride));
      });
    }
    add_column(columns, position, successors, tallies);
  }
  return columns;
}

}  // namespace

std::vector<Columns> compile_columns(const Plan& plan) {
  const std::uint64_t words = plan.geometry.row_words;
  const Product row = row_game(plan.game, plan.shape.row);
  const std::uint64_t widest = line_cells(RowMethod::lanes, plan.geometry.slab_words / words);
  std::vector all(std::bit_width(widest), numbered_columns(row));
  std::uint64_t groups = 1;
  for (Columns& columns : all) {
    columns.stride = line_words(words, groups);
    columns.tally_words *= groups;
    for (std::uint32_t& number : columns.operands) {
      number = static_cast<std::uint32_t>(
          number < row.size() ? number % word_bits * columns.stride + number / word_bits * groups
                              : word_bits * columns.stride + (number - row.size()) * groups);
    }
    groups *= 2;
  }
  return all;
}

}  // namespace gamesum::sliced
