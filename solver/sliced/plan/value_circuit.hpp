// A game's moves for Grundy values and remoteness. It is the circuit of outcomes with a cell in
// place of each bit, and a join of cells in place of OR:
//
//   plane(x) = join over its taps of source(x - shift)
//
// Plane 0 is resolved into the positions' own values. The row and the last axis before it span a
// sheet, whose anti-diagonals are labelled as vectors; x and y are a sheet's coordinates.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/sliced/plan/circuit.hpp"

namespace gamesum::sliced {

struct ValueTap {
  std::size_t source = p_plane;
  Shift outer;  // between sheets
  std::uint64_t dx = 0;
  std::uint64_t dy = 0;
  const Component* graph = nullptr;  // if set, its arcs along outer[0].dimension
};

struct ValuePlane {
  std::vector<ValueTap> taps;

  // Set in place of taps for a running join of plane 0 along a ray: one cell for each line.
  std::optional<ValueTap> ray;

  // The Grundy value that goes out of reach, and is taken out of the join. No other in reach equals
  // it.
  std::optional<ValueTap> expired;

  // A link of the continued compound holds what a move in each of the first few terms reaches.
  // Where its own term is stuck it repeats the link before, or the first repeats plane 0.
  std::optional<std::size_t> link_before;

  // How far it is read before a sheet's first x and y, and before x where y is also negative.
  std::uint64_t reach_x = 0;
  std::uint64_t reach_y = 0;
  std::uint64_t reach_corner = 0;

  [[nodiscard]] bool runs_across_sheets() const { return ray && !ray->outer.empty(); }
  [[nodiscard]] bool runs_within_sheet() const { return ray && ray->outer.empty(); }
};

struct ValueCircuit {
  std::vector<ValuePlane> planes;  // a plane taps its own position only in 1 up to itself
  std::optional<ValueTap> pass;
  const Component* row_graph = nullptr;  // its arcs are no taps, and a sheet is one row
  std::size_t outer_dimensions = 0;      // those before x and y
  unsigned cell_bytes = 2;
  std::uint64_t brackets = 1;  // the most that its values can need
};

// A set of Grundy values is held a bracket at a time: a bit of a cell for each, but for the top.
[[nodiscard]] constexpr std::uint64_t bracket_values(unsigned cell_bytes) {
  return 8 * cell_bytes - 1;
}

// Whether an axis can be x or y: its moves are the same everywhere, fall, and are not very long.
[[nodiscard]] bool suits_sheets(const Product& game, std::size_t axis);

// None if its values might not fit a cell.
[[nodiscard]] std::optional<ValueCircuit> build_value_circuit(const Product& game,
                                                              const Shape& shape);

}  // namespace gamesum::sliced
