// Where the cells of a value circuit lie. A sheet is skewed, so that an anti-diagonal is a run of
// cells, and a move is one offset for all of them:
//
//   cell(x, y) = (x + y) * pitch + y        x and y are negative in its margins
//
// The margins hold what earlier slabs hand on from their far edges. Sheets dovetail, each starting
// as if it went on from the last, so the skew wastes no cache. A sheet of a plane, or an edge of
// one, is a stack: the cells of each bracket, and a count of the brackets in use.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/sliced/plan/regions.hpp"
#include "solver/sliced/plan/value_circuit.hpp"

namespace gamesum::sliced {

// The cells of the longest vector. Pitches and brackets are multiples of it.
inline constexpr std::uint64_t most_lanes = 32;

[[nodiscard]] constexpr std::uint64_t in_vectors(std::uint64_t cells) {
  return ceil_div(cells, most_lanes) * most_lanes;
}

// Going round the sheet costs as much as looking into several brackets.
inline constexpr std::uint64_t brackets_per_pass = 16;

// First come all the counts, and then all the stacks.
struct Stacks {
  std::uint64_t count_cells = 0;
  std::uint64_t bracket_cells = 0;  // from one to the next
  std::uint64_t stack_cells = 0;
  std::uint64_t overhang = 0;               // how far a bracket reaches into the next
  std::uint64_t bracket_mask = UINT64_MAX;  // if less, later brackets overwrite earlier ones
  std::size_t region = HaloRegions::none;

  [[nodiscard]] std::uint64_t cells(std::uint64_t stacks) const {
    return count_cells + stacks * stack_cells + overhang;
  }
};

struct PlaneStorage {
  Stacks sheets;  // a halo holds them for all sheets of a slab, or for one slice of a running join
  Stacks x_edges;
  Stacks y_edges;
  std::uint64_t own_stacks = 1;  // that a slab needs if it has no halo to work in

  [[nodiscard]] std::uint64_t own_cells() const { return in_vectors(sheets.cells(own_stacks)); }
};

struct ValueStorage {
  // `graph_reach[d]` bounds how many blocks an arc spans in dimension d.
  ValueStorage(const ValueCircuit& circuit, const Geometry& geometry, const Blocks& graph_reach);

  // By x + y + `margin`, where the cell with y = 0 would lie in a bracket of a plane.
  [[nodiscard]] std::vector<std::int64_t> diagonals(const ValuePlane& plane) const;

  // The cells that a thread needs for sheets outside halos.
  [[nodiscard]] std::uint64_t own_cells() const;

  std::uint64_t width;                       // in x
  std::uint64_t height;                      // in y
  std::uint64_t sheets;                      // in a slab
  std::vector<std::uint64_t> sheet_strides;  // by outer dimension
  std::uint64_t margin = 0;
  std::uint64_t pitch = 0;
  std::uint64_t origin = 0;  // cell (0, 0)
  std::vector<PlaneStorage> planes;
  std::vector<HaloRegion> regions;
};

}  // namespace gamesum::sliced
