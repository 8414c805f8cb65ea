#include "solver/sliced/plan/value_storage.hpp"

#include <algorithm>

namespace gamesum::sliced {
namespace {

// The lines of a ray that share x + y modulo its step lie side by side, in a band.
struct Bands {
  Bands(const ValueStorage& storage, const ValueTap& step)
      : count(step.dx + step.dy),
        first(step.dy * ((storage.margin + storage.width + storage.height) / count + 1)),
        cells(in_vectors(first) + in_vectors(storage.height)) {}

  std::uint64_t count;
  std::uint64_t first;
  std::uint64_t cells;
};

// How the sheets of one plane are read from other sheets.
struct Readers {
  std::uint64_t sheets_ahead = 0;
  std::set<Blocks> blocks_ahead;
  std::size_t dimension = 0;
};

std::vector<Readers> readers_of(const ValueCircuit& circuit, const Geometry& geometry,
                                const ValueStorage& storage, const Blocks& graph_reach) {
  std::vector<Readers> all(circuit.planes.size());
  const auto add = [&](const ValueTap& tap) {
    if (tap.outer.empty()) return;
    Readers& readers = all[tap.source];
    Blocks ahead(geometry.dimensions.size());
    std::uint64_t sheets = 0;
    for (const auto [d, distance] : tap.outer) {
      const Dimension& dimension = geometry.dimensions[d];
      const std::uint64_t length = tap.graph != nullptr ? dimension.size : std::abs(distance);
      sheets += std::min(length, dimension.extent) * storage.sheet_strides[d];
      if (!dimension.is_cut()) continue;
      ahead[d] = tap.graph != nullptr ? graph_reach[d] : ceil_div(length, dimension.extent);
      readers.dimension = d;
    }
    readers.sheets_ahead = std::max(readers.sheets_ahead, sheets);
    if (std::ranges::max(ahead) > 0) readers.blocks_ahead.insert(ahead);
  };
  for (const ValuePlane& plane : circuit.planes) {
    std::ranges::for_each(plane.taps, add);
    if (plane.expired) add(*plane.expired);
  }
  if (circuit.pass) add(*circuit.pass);
  return all;
}

}  // namespace

ValueStorage::ValueStorage(const ValueCircuit& circuit, const Geometry& geometry,
                           const Blocks& graph_reach)
    : width(circuit.outer_dimensions < geometry.row()
                ? geometry.dimensions[geometry.row() - 1].extent
                : 1),
      height(geometry.row_bits()),
      sheets(geometry.slab_words / geometry.row_words / width) {
  for (std::size_t d = 0; d < circuit.outer_dimensions; ++d) {
    sheet_strides.push_back(geometry.dimensions[d].word_stride / geometry.row_words / width);
  }
  const std::uint64_t reach_x = std::ranges::max(circuit.planes, {}, &ValuePlane::reach_x).reach_x;
  const std::uint64_t reach_y = std::ranges::max(circuit.planes, {}, &ValuePlane::reach_y).reach_y;
  margin = reach_x + reach_y;
  const bool is_one_row = circuit.outer_dimensions == geometry.row();
  const bool is_tall = is_one_row || width + reach_x < height + reach_y;
  pitch = is_tall ? width + reach_x : height + reach_y;
  if (is_one_row) pitch = 0;
  if (2 * pitch >= most_lanes) pitch = in_vectors(pitch);
  origin = in_vectors(margin * pitch + reach_y);
  const std::uint64_t sheet_span =
      origin + in_vectors((width + in_vectors(height)) * pitch) + in_vectors(height);
  const std::uint64_t sheet_cells = std::min(
      sheet_span, is_tall ? in_vectors(height + reach_y) * (pitch + 1) : (width + reach_x) * pitch);

  const std::vector<Readers> readers = readers_of(circuit, geometry, *this, graph_reach);
  for (std::size_t p = 0; p < circuit.planes.size(); ++p) {
    const ValuePlane& plane = circuit.planes[p];
    const auto stacks_of = [&](std::uint64_t cells) {
      const std::uint64_t brackets = p == p_plane ? 1 : circuit.brackets;
      return Stacks{in_vectors(sheets), cells, brackets * cells};
    };
    const auto add_region = [&](Stacks& stacks, std::size_t d, std::uint64_t count) {
      stacks.region = regions.size();
      regions.push_back(
          {p, d, 0, in_vectors(stacks.cells(count)) * circuit.cell_bytes / sizeof(Word)});
      return &regions.back();
    };
    const auto relay = [&](Stacks& stacks, std::size_t d, std::uint64_t count) {
      if (!geometry.dimensions[d].is_cut() || stacks.bracket_cells == 0) return;
      Blocks next(geometry.dimensions.size());
      next[d] = 1;
      add_region(stacks, d, count)->readers = {next};
    };

    PlaneStorage& storage =
        planes.emplace_back(PlaneStorage{stacks_of(sheet_cells), stacks_of(plane.reach_x * height),
                                         stacks_of(plane.reach_y * (width + plane.reach_corner))});
    storage.sheets.overhang = sheet_span - sheet_cells;
    if (plane.reach_x > 0) relay(storage.x_edges, geometry.row() - 1, sheets);
    relay(storage.y_edges, geometry.row(), sheets);
    if (plane.runs_across_sheets()) {
      const std::size_t d = plane.ray->outer[0].dimension;
      storage.sheets.stack_cells += storage.sheets.overhang;  // so that each is cleared alone
      storage.own_stacks = sheets / geometry.dimensions[d].extent;
      relay(storage.sheets, d, storage.own_stacks);
    } else if (plane.runs_within_sheet()) {
      const Bands bands(*this, *plane.ray);
      const std::uint64_t cells = bands.count * bands.cells;
      storage.sheets = {most_lanes, cells, std::min(circuit.brackets, brackets_per_pass) * cells, 0,
                        brackets_per_pass - 1};
    } else if (readers[p].sheets_ahead == 0) {
      storage.sheets = {most_lanes, sheet_span, sheet_span, 0, 0};
    } else {
      storage.own_stacks = std::min(sheets, readers[p].sheets_ahead + 1);
    }
    if (readers[p].blocks_ahead.empty()) continue;
    HaloRegion& region = *add_region(storage.sheets, readers[p].dimension, sheets);
    region.readers = readers[p].blocks_ahead;
    region.is_read_in_place = true;
  }
}

std::vector<std::int64_t> ValueStorage::diagonals(const ValuePlane& plane) const {
  std::vector<std::int64_t> starts(margin + width + height);
  for (std::uint64_t t = 0; t < starts.size(); ++t) {
    std::uint64_t start = origin + t * pitch - margin * pitch;
    if (plane.runs_within_sheet()) {
      const Bands bands(*this, *plane.ray);
      start = t % bands.count * bands.cells + bands.first - t / bands.count * plane.ray->dy;
    }
    starts[t] = static_cast<std::int64_t>(start);
  }
  return starts;
}

std::uint64_t ValueStorage::own_cells() const {
  std::uint64_t cells = 0;
  for (const PlaneStorage& plane : planes) cells += plane.own_cells();
  return cells;
}

}  // namespace gamesum::sliced
