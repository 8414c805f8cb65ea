// Stored slabs are small and about as long in every heap, so that tasks of many shapes are made of
// them. In a graph they are thin, as a task that is thick in one needs code of its own.
#include <algorithm>
#include <utility>

#include "solver/results/layout.hpp"

namespace gamesum {
namespace {

constexpr std::uint64_t least_row_bits = 128;  // shorter axes share a row, to spare the padding
constexpr std::uint64_t ample_row_bits = 2048;
constexpr std::uint64_t row_unit = 512;

bool is_in_box(const Product& game, const LayoutAxis& axis) {
  const std::size_t term = game.axes()[axis.axis].term;
  return term < game.terms().size() && game.component(term).box() != nullptr;
}

// Moves the row to the end: the longest axis, of a box if there is one, and any that it needs.
std::size_t choose_row(const Product& game, std::span<LayoutAxis> axes,
                       std::uint64_t most_slab_positions) {
  std::ranges::stable_sort(axes, std::greater{}, [&](const LayoutAxis& axis) {
    return std::pair(axis.size > 1 && is_in_box(game, axis), axis.size);
  });
  std::size_t count = 1;
  for (std::uint64_t bits = axes[0].size; count < axes.size() && bits < least_row_bits; ++count) {
    if (axes[count].size == 1 || axes[count].size > most_slab_positions / bits) break;
    bits *= axes[count].size;
  }
  std::ranges::stable_sort(axes.first(count), {}, &LayoutAxis::size);
  std::ranges::sort(axes.subspan(count), {}, &LayoutAxis::axis);
  std::ranges::rotate(axes, axes.begin() + static_cast<std::ptrdiff_t>(count));
  return count;
}

// The first graph, or else the longest axis.
LayoutAxis& axis_to_halve(const Product& game, std::span<LayoutAxis> outer, LayoutAxis& row) {
  LayoutAxis* longest = nullptr;
  for (LayoutAxis& axis : outer) {
    if (axis.extent == 1) continue;
    if (!is_in_box(game, axis)) return axis;
    if (longest == nullptr || axis.extent > longest->extent) longest = &axis;
  }
  const bool row_is_longer =
      longest == nullptr || row.extent > std::max(longest->extent, ample_row_bits);
  return row_is_longer ? row : *longest;
}

}  // namespace

Layout stored_layout(const Product& game, Measure measure) {
  // As many bytes either way, if a value takes two.
  const std::uint64_t most_slab_positions = measure == Measure::outcome ? 1 << 20 : 1 << 16;
  std::vector<LayoutAxis> axes;
  for (const Axis& axis : game.axes())
    axes.push_back({axes.size(), axis.size, axis.stride, axis.size});
  if (game.has_pass()) {
    axes.back().extent = 1;
    std::ranges::rotate(axes, axes.end() - 1);
  }
  const std::size_t row_axes =
      choose_row(game, std::span(axes).subspan(game.has_pass() ? 1 : 0), most_slab_positions);
  const std::span outer = std::span(axes).first(axes.size() - row_axes);
  LayoutAxis& row = axes[outer.size()];
  for (std::uint64_t positions = game.size() / (game.has_pass() ? 2 : 1);
       positions > most_slab_positions;) {
    LayoutAxis& axis = axis_to_halve(game, outer, row);
    const std::uint64_t unit = &axis == &row ? row_unit : 1;
    positions /= axis.extent;
    axis.extent = ceil_div(axis.extent, 2 * unit) * unit;
    positions *= axis.extent;
  }
  return {std::move(axes), row_axes};
}

}  // namespace gamesum
