#include "solver/sliced/kernels/columns.hpp"

#include <algorithm>
#include <utility>

#include "solver/sliced/kernels/program.hpp"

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

// With each operand the number of a bit in the row.
Columns columns_with_successors(const Product& row) {
  Columns columns;
  std::vector<std::uint32_t> successors;
  for (const std::uint32_t position : by_level(row)) {
    successors.clear();
    for (std::size_t term = 0; term < row.terms().size(); ++term) {
      const Vertex from = row.vertex(PositionId{position}, term);
      row.component(term).for_each_successor(from, [&](Vertex to) {
        successors.push_back(static_cast<std::uint32_t>(position - (from - to) * row.stride(term)));
      });
    }
    if (successors.size() % 2 != 0) successors.push_back(successors.back());
    if (columns.runs.empty() || successors.size() != columns.runs.back().successors) {
      columns.runs.push_back({0, static_cast<std::uint32_t>(successors.size())});
    }
    ++columns.runs.back().columns;
    columns.operands.push_back(position);
    columns.operands.insert(columns.operands.end(), successors.rbegin(), successors.rend());
  }
  return columns;
}

// Likewise, and the running ORs are numbered from the row's size on.
Columns columns_with_running_ors(const Product& row) {
  Columns columns{.running_ors = row.terms().size() - 1};
  const auto run = static_cast<std::uint32_t>(row.component(columns.running_ors).size());
  for (std::uint32_t first = 0; first < row.size(); first += run) {
    std::uint64_t running_or = row.size();
    for (std::size_t term = 0; term < columns.running_ors; ++term) {
      const std::uint64_t size = row.component(term).size();
      const std::uint64_t stride = row.stride(term);
      const std::uint64_t others = first / stride / size * stride + first % stride;
      columns.operands.push_back(static_cast<std::uint32_t>(running_or + others));
      running_or += row.size() / size;
    }
    columns.running_or_words = running_or - row.size();
    columns.runs.push_back({run, 0});
    for (std::uint32_t x = 0; x < run; ++x) columns.operands.push_back(first + x);
  }
  return columns;
}

}  // namespace

std::vector<Columns> compile_columns(const Plan& plan) {
  const std::uint64_t words = plan.geometry.row_words;
  const Product row = row_game(plan.game, plan.shape.row);
  const std::uint64_t widest = line_segments(RowMethod::lanes, plan.geometry.slab_words / words);
  std::vector all(std::bit_width(widest), has_column_running_ors(plan.game, plan.shape.row)
                                              ? columns_with_running_ors(row)
                                              : columns_with_successors(row));
  std::uint64_t groups = 1;
  for (Columns& columns : all) {
    columns.stride = line_words(words, groups);
    columns.running_or_words *= groups;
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
