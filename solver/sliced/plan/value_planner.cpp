// For each choice of sheet, a slab doubles in the dimension that helps most, and the best shape met
// on the way wins.
#include "solver/sliced/plan/value_planner.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "solver/sliced/plan/value_cost.hpp"

namespace gamesum::sliced {
namespace {

constexpr std::size_t most_sheet_axes = 4;
constexpr Vertex most_vertices_to_list = 1 << 14;
constexpr std::uint64_t most_slab_cells = std::uint64_t{1} << 22;

class ValuePlanner {
 public:
  ValuePlanner(const CostModel& model, unsigned cores, const std::optional<Layout>& grid,
               double memory)
      : model_(model), game_(model.game()), cores_(cores), grid_(grid), memory_(memory) {}

  void grow(Shape shape) {
    const auto circuit = build_value_circuit(game_, shape);
    if (!circuit) return;
    for (std::size_t d = 0; d < shape.extents.size(); ++d) {
      shape.extents[d] = extent_near(shape, d, shape.extents[d]);
    }
    for (score(*circuit, shape); Geometry(game_, shape).slab_words * word_bits < most_slab_cells;) {
      std::optional<std::pair<double, Shape>> next;
      for (std::size_t d = 0; d < shape.extents.size(); ++d) {
        Shape larger = shape;
        larger.extents[d] = extent_near(shape, d, 2 * shape.extents[d]);
        if (larger.extents[d] == shape.extents[d]) continue;
        const double cost = score(*circuit, larger);
        if (!next || cost < next->first) next = {cost, std::move(larger)};
      }
      if (!next) return;
      shape = std::move(next->second);
    }
  }

  [[nodiscard]] const std::optional<Shape>& best() const { return best_; }

 private:
  // It cuts the dimension about evenly, on the grid, and a row between words.
  [[nodiscard]] std::uint64_t extent_near(const Shape& shape, std::size_t d,
                                          std::uint64_t wanted) const {
    const bool is_row = d == shape.outer.size();
    const std::size_t axis = is_row ? shape.row.axes[0] : shape.outer[d];
    const std::uint64_t size = game_.axes()[axis].size;
    const std::uint64_t unit =
        std::lcm(grid_ ? grid_->axes()[grid_->place_of(axis)].extent : 1, is_row ? word_bits : 1);
    return std::min(size, ceil_div(ceil_div(size, ceil_div(size, wanted)), unit) * unit);
  }

  // Brent's bound on the time, made a little worse by memory, and much worse near its limit.
  double score(const ValueCircuit& circuit, const Shape& shape) {
    const Estimate estimate = estimate_values(model_, shape, circuit);
    const double bytes = estimate.halo_bytes + cores_ * estimate.cache_bytes;
    const double cost = estimate.cycles() * (1 + (cores_ - 1) / estimate.parallelism) *
                        (1 + 0.1 * std::sqrt(bytes / 1e8)) *
                        std::max(1.0, std::pow(2 * bytes / memory_, 2));
    if (!best_ || cost < least_cost_) {
      best_ = shape;
      least_cost_ = cost;
    }
    return cost;
  }

  const CostModel& model_;
  const Product& game_;
  unsigned cores_;
  const std::optional<Layout>& grid_;
  double memory_;
  std::optional<Shape> best_;
  double least_cost_ = 0;
};

Shape smallest_with(const Product& game, Measure measure, std::optional<std::size_t> x,
                    std::size_t y) {
  const bool is_graph = box_axis(game, y).box == nullptr;
  Shape shape{.row = {{y}, is_graph ? RowMethod::pull : RowMethod::sheets}, .measure = measure};
  for (std::size_t axis = 0; axis < game.axes().size(); ++axis) {
    if (axis != x && axis != y && game.axes()[axis].size > 1) shape.outer.push_back(axis);
  }
  if (x) shape.outer.push_back(*x);
  for (const std::size_t axis : shape.outer) {
    shape.extents.push_back(has_rising_move(game, axis) ? game.axes()[axis].size : 1);
  }
  shape.extents.push_back(is_graph ? game.axes()[y].size : 1);
  return shape;
}

// The longest few of those that suit.
std::vector<std::size_t> longest_axes(const Product& game, FunctionRef<bool(std::size_t)> suits) {
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < game.axes().size(); ++axis) {
    if (game.axes()[axis].size > 1 && !is_pass(game, axis) && suits(axis)) axes.push_back(axis);
  }
  std::ranges::stable_sort(axes, {}, [&](std::size_t axis) { return game.axes()[axis].size; });
  std::ranges::reverse(axes);
  axes.resize(std::min(axes.size(), most_sheet_axes));
  return axes;
}

}  // namespace

std::vector<Shape> smallest_value_shapes(const Product& game, Measure measure) {
  const auto sides = longest_axes(game, [&](std::size_t axis) { return suits_sheets(game, axis); });
  std::vector<Shape> shapes;
  for (const std::size_t y : sides) {
    if (sides.size() == 1) shapes.push_back(smallest_with(game, measure, std::nullopt, y));
    for (const std::size_t x : sides) {
      if (x != y) shapes.push_back(smallest_with(game, measure, x, y));
    }
  }
  const auto is_listed = [&](std::size_t axis) {
    const Component& term = game.component(game.axes()[axis].term);
    return term.listing() || (term.box() == nullptr && term.size() <= most_vertices_to_list);
  };
  for (const std::size_t y : longest_axes(game, is_listed)) {
    Shape shape = smallest_with(game, measure, std::nullopt, y);
    const auto circuit = build_value_circuit(game, shape);
    const auto has_taps = [](const ValuePlane& plane) { return !plane.ray; };
    if (game.terms_per_move().most == 1 && circuit &&
        std::ranges::count_if(circuit->planes, has_taps) == 1) {
      shapes.push_back(std::move(shape));
    }
  }
  return shapes;
}

std::optional<Shape> choose_value_shape(const CostModel& model, Measure measure, unsigned cores,
                                        const std::optional<Layout>& grid, std::uint64_t memory) {
  const Product& game = model.game();
  ValuePlanner planner(model, cores, grid, static_cast<double>(std::max<std::uint64_t>(memory, 1)));
  std::vector<Shape> shapes = smallest_value_shapes(game, measure);
  // Rows that lie across the grid's would be stored one value at a time.
  const auto lies_across = [&](const Shape& shape) {
    return grid && shape.row.axes[0] != grid->axes().back().axis;
  };
  if (!std::ranges::all_of(shapes, lies_across)) std::erase_if(shapes, lies_across);
  for (Shape& shape : shapes) planner.grow(std::move(shape));
  return planner.best();
}

bool is_sound_for_values(const Product& game, const Shape& shape) {
  const auto grows_to_it = [&](const Shape& smallest) {
    if (smallest.row.axes != shape.row.axes || smallest.row.method != shape.row.method ||
        shape.row.segment_words != 0 || smallest.outer != shape.outer ||
        smallest.extents.size() != shape.extents.size()) {
      return false;
    }
    for (std::size_t d = 0; d < shape.extents.size(); ++d) {
      const std::size_t axis = d < shape.outer.size() ? shape.outer[d] : shape.row.axes[0];
      const std::uint64_t extent = shape.extents[d];
      if (extent < smallest.extents[d] || extent > game.axes()[axis].size) return false;
    }
    return build_value_circuit(game, shape).has_value();
  };
  return std::ranges::any_of(smallest_value_shapes(game, shape.measure), grows_to_it);
}

}  // namespace gamesum::sliced
