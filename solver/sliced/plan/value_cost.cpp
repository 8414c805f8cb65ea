#include "solver/sliced/plan/value_cost.hpp"

#include <algorithm>
#include <limits>

#include "solver/sliced/plan/chain.hpp"
#include "solver/sliced/plan/value_storage.hpp"

namespace gamesum::sliced {
namespace {

// Times are calibrated on a sweep of outcomes, whose model counts in longer cycles.
constexpr double outcome_cycles_per_cycle = 0.55;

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
    if (plane.expired) add(*plane.expired);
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

}  // namespace

Estimate estimate_values(const CostModel& model, const Shape& shape, const ValueCircuit& circuit) {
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
  // On a lone heap's ray the values rise, so a slab finds all brackets full but its own.
  const bool is_lone_ray = width == 1 && work.lines > 0 && work.planes == 1 && work.far_loads <= 1;
  const double scanned =
      is_lone_ray ? std::min(brackets, 1 + height / real(bracket_values(circuit.cell_bytes)))
                  : brackets;
  const double passes =
      work.planes > 1 || is_graph ? brackets : 1 + (scanned - 1) / brackets_per_pass;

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
  estimate.gather_cycles = sheets * (passes * pass_cycles + scanned * bracket_cycles);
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
  const std::uint64_t tables = circuit.planes.size() + 2;  // of where each diagonal lies
  estimate.cache_bytes +=
      real(tables * (storage.margin + storage.width + storage.height) * sizeof(Word));
  estimate.tap_bytes = 3 * sizeof(std::uint32_t) * row_arcs;
  estimate.halo_bytes = halo_bytes_of(storage, geometry);
  estimate.other_cycles = slabs * (3e4 + 0.2 * std::max(0.0, slab_bytes - core_cache_bytes / 2)) +
                          sheets * (500 + 100 * work.taps + brackets * (100 + 5 * work.taps)) +
                          0.7 * (estimate.halo_bytes + estimate.cache_bytes);
  for (double* cycles : {&estimate.gather_cycles, &estimate.resolve_cycles, &estimate.import_cycles,
                         &estimate.other_cycles}) {
    *cycles *= outcome_cycles_per_cycle;
  }
  double steps = 1;
  for (std::size_t d = 0; d < shape.outer.size(); ++d) {
    steps += std::min(real(reach[d]),
                      model.profile(shape.outer[d]).longest_chain(real(shape.extents[d])) - 1);
  }
  estimate.parallelism = slabs / (steps + real(reach.back()));
  return estimate;
}

}  // namespace gamesum::sliced
