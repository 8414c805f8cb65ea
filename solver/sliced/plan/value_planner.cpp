// For each choice of sheet, a slab doubles in the dimension that helps most, and the best shape met
// on the way wins.
#include "solver/sliced/plan/value_planner.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "solver/sliced/plan/value_storage.hpp"

namespace gamesum::sliced {
namespace {

constexpr std::size_t most_sheet_axes = 4;
constexpr Vertex most_vertices_to_list = 1 << 14;
constexpr std::uint64_t most_slab_cells = std::uint64_t{1} << 22;

double real(std::uint64_t number) { return static_cast<double>(number); }

// For each vector that is labelled.
struct Work {
  double taps = 0;
  double loads = 1;
  double far_loads = 0;  // those of them from other sheets
  double stores = 0;
  double lines = 0;         // running joins within a sheet
  double planes = 0;        // that have taps
  double margin_cells = 0;  // of a whole sheet, in and out
};

Work work_of(const CostModel& model, const Shape& shape, const ValueCircuit& circuit,
             const ValueStorage& storage) {
  Work work;
  const auto add = [&](const ValueTap& tap) {
    const double count =
        tap.graph != nullptr ? model.profile(shape.outer[tap.outer[0].dimension]).moves() : 1;
    work.taps += count;
    work.loads += count * (tap.dy == 0 ? 1 : 1.5);
    if (!tap.outer.empty() || circuit.planes[tap.source].runs_across_sheets())
      work.far_loads += count;
  };
  if (circuit.pass) add(*circuit.pass);
  for (const ValuePlane& plane : circuit.planes) {
    std::ranges::for_each(plane.taps, add);
    work.stores += 1;
    work.lines += plane.runs_within_sheet() ? 1 : 0;
    work.planes += plane.ray ? 0 : 1;
    work.margin_cells +=
        (plane.ray ? 0.3 : 2) *
        real(plane.reach_x * storage.height + plane.reach_y * (storage.width + plane.reach_corner));
  }
  return work;
}

// A position's Grundy value is commonly about a third of its number of moves.
double likely_brackets(const CostModel& model, const ValueCircuit& circuit) {
  const Product& game = model.game();
  if (is_continued(game)) return real(circuit.brackets);
  double moves = 0;
  for (std::size_t axis = 0; axis < game.axes().size(); ++axis) {
    moves +=
        model.profile(axis).moves() + model.profile(axis).rays() * real(game.axes()[axis].size);
  }
  const double brackets = game.terms_per_move().most > 1
                              ? real(circuit.brackets)
                              : moves / real(bracket_values(circuit.cell_bytes));
  return std::max(1.0, 0.3 * std::min(brackets, real(circuit.brackets)));
}

// The least layer of halos across any dimension.
double halo_bytes_of(const ValueStorage& storage, const Geometry& geometry) {
  double least = storage.regions.empty() ? 0 : std::numeric_limits<double>::infinity();
  for (std::size_t d = 0; d < geometry.dimensions.size(); ++d) {
    if (!geometry.dimensions[d].is_cut()) continue;
    double bytes = 0;
    for (const HaloRegion& region : storage.regions) {
      const double layers = real(region.reach_along(d)) / real(geometry.dimensions[d].blocks);
      bytes += real(region.words) * sizeof(Word) *
               (real(geometry.slab_count) * layers + most_open_steps * 4);
    }
    least = std::min(least, bytes);
  }
  return least;
}

Estimate estimate_with(const CostModel& model, const Shape& shape, const ValueCircuit& circuit) {
  const Geometry geometry(model.game(), shape);
  Blocks reach;
  for (const Dimension& dimension : geometry.dimensions) reach.push_back(dimension.blocks - 1);
  const ValueStorage storage(circuit, geometry, reach);
  const Work work = work_of(model, shape, circuit, storage);

  // Slabs at the game's edges are smaller, so these are means.
  const auto length = [&](std::size_t d) {
    return real(geometry.dimensions[d].size) / real(geometry.dimensions[d].blocks);
  };
  const double slabs = real(geometry.slab_count);
  double sheets = slabs;
  for (std::size_t d = 0; d < circuit.outer_dimensions; ++d) sheets *= length(d);
  const double width = circuit.outer_dimensions < geometry.row() ? length(geometry.row() - 1) : 1;
  const double height = length(geometry.row());
  const double lanes = 64.0 / circuit.cell_bytes;
  const bool is_graph = circuit.row_graph != nullptr;
  const double diagonals = is_graph ? 1 : width + height - 1;
  const double vectors =
      std::max(1.0, height / lanes) * (width + (is_graph ? 0 : std::min(height, lanes)));
  const double brackets = likely_brackets(model, circuit);
  const double passes =
      work.planes > 1 || is_graph ? brackets : 1 + (brackets - 1) / brackets_per_pass;

  const double sheets_in_use =
      2 + work.far_loads * std::min(brackets, 0.3 * brackets_per_pass) + work.planes;
  const double spill = std::min(1.0, sheets_in_use * 64 * vectors / core_cache_bytes);
  const double far_cycles = 2 + 8 * spill * spill;
  const double pass_cycles =
      vectors * (12 * work.planes + 4 * work.stores + 2 * far_cycles) + 50 * diagonals;
  const double line_bytes = work.lines * (width + height) *
                            std::min(brackets, real(brackets_per_pass)) * circuit.cell_bytes;
  const double line_cycles = std::clamp(line_bytes / 32e3, 1.0, 2.5) - 1;
  const double bracket_cycles =
      vectors * (2 * work.loads + work.lines * line_cycles + work.far_loads * far_cycles);
  const double row_arcs = is_graph ? height * (1 + model.profile(shape.row.axes[0]).moves()) : 0;

  Estimate estimate;
  estimate.gather_cycles = sheets * (passes * pass_cycles + brackets * bracket_cycles);
  estimate.resolve_cycles =
      sheets * (30 * vectors + passes * (is_graph ? 15 * height + 2 * row_arcs : 0) +
                (circuit.brackets > 2 ? 2 : 1) * width * real(geometry.row_words) * 64);
  estimate.import_cycles = sheets * brackets * 2 * work.margin_cells;
  for (const HaloRegion& region : storage.regions) {
    const double share_used = region.plane == p_plane ? 1 : brackets / real(circuit.brackets);
    estimate.import_cycles += 2 * slabs * real(region.words) * share_used;
  }
  const double slab_bytes = real(geometry.slab_words) * 64 * circuit.cell_bytes;
  estimate.cache_bytes = real(storage.own_cells() * circuit.cell_bytes) + slab_bytes +
                         real(geometry.slab_words * sizeof(Word));
  estimate.tap_bytes = 3 * sizeof(std::uint32_t) * row_arcs;
  estimate.halo_bytes = halo_bytes_of(storage, geometry);
  estimate.other_cycles = slabs * (3e4 + 0.2 * std::max(0.0, slab_bytes - core_cache_bytes / 2)) +
                          sheets * (500 + 100 * work.taps + brackets * (100 + 5 * work.taps)) +
                          0.7 * (estimate.halo_bytes + estimate.cache_bytes);
  double steps = 1;
  for (std::size_t d = 0; d < shape.outer.size(); ++d) {
    steps += std::min(real(reach[d]),
                      model.profile(shape.outer[d]).longest_chain(real(shape.extents[d])) - 1);
  }
  estimate.parallelism = slabs / (steps + real(reach.back()));
  return estimate;
}

class ValuePlanner {
 public:
  ValuePlanner(const CostModel& model, unsigned cores, const std::optional<Layout>& grid)
      : model_(model), game_(model.game()), cores_(cores), grid_(grid) {}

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

  // Brent's bound on the time, made a little worse by memory.
  double score(const ValueCircuit& circuit, const Shape& shape) {
    const Estimate estimate = estimate_with(model_, shape, circuit);
    const double bytes = estimate.halo_bytes + cores_ * estimate.cache_bytes;
    const double cost = estimate.cycles() * (1 + (cores_ - 1) / estimate.parallelism) *
                        (1 + 0.1 * std::sqrt(bytes / 1e8));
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

Estimate estimate_values(const CostModel& model, const Shape& shape) {
  return estimate_with(model, shape, build_value_circuit(model.game(), shape).value());
}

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
                                        const std::optional<Layout>& grid) {
  const Product& game = model.game();
  ValuePlanner planner(model, cores, grid);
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
