#pragma once

#include <vector>

#include "solver/sliced/chain.hpp"
#include "solver/sliced/circuit.hpp"
#include "solver/sliced/faces.hpp"
#include "solver/sliced/geometry.hpp"

namespace gamesum::sliced {

// All that follows from a game and a shape. It depends on no thread count, memory or processor.
struct Plan {
  Plan(Product product, Shape chosen);

  // Whether only the next slab in the face's dimension reads it. That slab then takes the parcel
  // over for its own, while it has it in the cache.
  [[nodiscard]] bool is_relayed(std::size_t face) const;

  Product game;
  Shape shape;
  Layout layout;
  Geometry geometry;
  Circuit circuit;
  std::vector<const Component*> graphs;  // by dimension; null for a box's axis and for the row
  std::vector<Chain> chains;             // by dimension
  Faces faces;
};

}  // namespace gamesum::sliced
