#include "solver/sliced/explain.hpp"

#include <fmt/format.h>

#include <array>

#include "base/units.hpp"
#include "base/words_simd.hpp"
#include "solver/sliced/plan/value_planner.hpp"

namespace gamesum::sliced {
namespace {

// As users name it: "x3", or "x1..x4" for a term that has several coordinates but one axis.
std::string axis_name(const Product& game, std::size_t axis) {
  const std::size_t term = game.axes()[axis].term;
  const auto [box, index] = box_axis(game, axis);
  std::size_t first = 1 + index;
  for (std::size_t earlier = 0; earlier < term; ++earlier) first += game.component(earlier).arity();
  const std::size_t count =
      box != nullptr || is_pass(game, axis) ? 1 : game.component(term).arity();
  return count == 1 ? fmt::format("x{}", first) : fmt::format("x{}..x{}", first, first + count - 1);
}

std::string dimension_name(const Plan& plan, std::size_t d) {
  if (d != plan.geometry.row()) return axis_name(plan.game, plan.shape.outer[d]);
  std::string names;
  for (const std::size_t axis : plan.shape.row.axes) {
    names += (names.empty() ? "" : ", ") + axis_name(plan.game, axis);
  }
  return names;
}

std::string describe_rows(const Plan& plan) {
  constexpr std::array methods{
      "with no move inside a row",
      "resolved at the first free bit",
      "resolved by a sieve",
      "resolved position by position",
      "resolved in batches, a bit at a time",
      "resolved in batches, a byte at a time",
      "resolved at the first free bit, in sheets along the last other axis"};
  const std::uint64_t segment_words = plan.shape.row.segment_words;
  return fmt::format(
      "Rows: {} {} of {}{}, {}.", with_commas(plan.geometry.row_bits()),
      plan.values ? "cells" : "bits", dimension_name(plan, plan.geometry.row()),
      segment_words == 0 ? "" : fmt::format(" in segments of {}", segment_words * word_bits),
      plan.values && plan.shape.row.method == RowMethod::sheets
          ? "labelled by anti-diagonals, in sheets along the last other heap"
          : methods.at(static_cast<std::size_t>(plan.shape.row.method)));
}

std::string describe_slabs(const Plan& plan) {
  const std::uint64_t bits_each = plan.values ? 8 * plan.values->circuit.cell_bytes : 1;
  std::string extents;
  for (std::size_t d = 0; d < plan.geometry.row(); ++d) {
    extents +=
        fmt::format("{}{} of {}", d == 0 ? " (" : ", ",
                    with_commas(plan.geometry.dimensions[d].extent), dimension_name(plan, d));
  }
  return fmt::format(
      "Slabs: {} of {}{}{}.", with_commas(plan.geometry.slab_count),
      bytes_text(static_cast<double>(plan.geometry.slab_words * sizeof(Word) * bits_each)), extents,
      extents.empty() ? "" : ")");
}

std::string describe_cost(const Plan& plan) {
  const Estimate& cost = plan.estimate;
  const auto percent = [&](double cycles) { return 100 * cycles / cost.cycles(); };
  return fmt::format(
      "Cost: about {:.2g} cycles a position, the best of {} choices of row:\n"
      "  {:.0f}% moves between slabs, {:.0f}% between rows, {:.0f}% within rows, {:.0f}% set-up.",
      cost.cycles() / static_cast<double>(plan.game.size()),
      plan.values ? smallest_value_shapes(plan.game, plan.shape.measure).size()
                  : row_choices(plan.game).size(),
      percent(cost.import_cycles), percent(cost.gather_cycles), percent(cost.resolve_cycles),
      percent(cost.other_cycles));
}

std::string describe_steps(const Schedule& schedule) {
  return fmt::format("Steps: {} along {}, on {}.", with_commas(schedule.steps()),
                     dimension_name(schedule.plan(), schedule.stream()), vector_target());
}

}  // namespace

std::string explain(const Schedule& schedule) {
  const Plan& plan = schedule.plan();
  return fmt::format("{}\n{}\n{}\n{}", describe_rows(plan), describe_slabs(plan),
                     describe_cost(plan), describe_steps(schedule));
}

const char* obstacle(const Product& game, Measure measure) {
  if (measure != Measure::outcome) {
    return "for values it needs a heap whose takes are at most 4,096, or a plain sum with a listed "
           "graph";
  }
  if (row_choices(game).empty())
    return "moves in several terms need a box or a smaller graph among them";
  return "even the smallest slab would be too large";
}

}  // namespace gamesum::sliced
