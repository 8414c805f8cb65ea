#pragma once

#include <optional>
#include <vector>

#include "solver/sliced/plan/chain.hpp"
#include "solver/sliced/plan/circuit.hpp"
#include "solver/sliced/plan/cost.hpp"
#include "solver/sliced/plan/geometry.hpp"
#include "solver/sliced/plan/regions.hpp"
#include "solver/sliced/plan/value_storage.hpp"

namespace gamesum::sliced {

struct ValuePlan {
  ValueCircuit circuit;
  ValueStorage storage;
  std::vector<std::uint32_t>
      row_arcs;  // of a row graph: each vertex's number of arcs, and then those
};

// All that follows from a game and a shape.
struct Plan {
  Plan(Product product, Shape chosen, const Estimate& estimated);
  Plan(const Product& product, const Shape& chosen)
      : Plan(product, chosen, CostModel(product).estimate(chosen)) {}

  // Whether only the next slab in the region's dimension reads it. That slab then takes the halo
  // over for its own, while it has it in the cache.
  [[nodiscard]] bool is_relayed(std::size_t region) const;

  Product game;
  Shape shape;
  Estimate estimate;
  Layout layout;
  Geometry geometry;
  Circuit circuit;                       // for outcomes
  std::vector<const Component*> graphs;  // by dimension; null for a box's axis and for the row
  std::vector<Chain> chains;             // by dimension
  std::optional<ValuePlan> values;
  HaloRegions regions;
};

}  // namespace gamesum::sliced
