#include "solver/sliced/plan/plan.hpp"

namespace gamesum::sliced {
namespace {

std::vector<const Component*> graphs_by_dimension(const Product& game, const Shape& shape) {
  std::vector<const Component*> graphs(shape.extents.size());
  for (std::size_t d = 0; d < shape.outer.size(); ++d) {
    const std::size_t axis = shape.outer[d];
    if (is_pass(game, axis) || box_axis(game, axis).box != nullptr) continue;
    graphs[d] = &game.component(game.axes()[axis].term);
  }
  return graphs;
}

std::vector<Chain> chains_of(const Geometry& geometry,
                             const std::vector<const Component*>& graphs) {
  std::vector<Chain> chains;
  chains.reserve(graphs.size());
  for (std::size_t d = 0; d < graphs.size(); ++d) {
    chains.emplace_back(geometry.dimensions[d], graphs[d]);
  }
  return chains;
}

Blocks graph_reaches(const std::vector<Chain>& chains) {
  Blocks reaches;
  for (const Chain& chain : chains) reaches.push_back(chain.graph_reach());
  return reaches;
}

std::optional<ValuePlan> value_plan(const Plan& plan) {
  if (plan.shape.measure == Measure::outcome) return std::nullopt;
  const ValueCircuit circuit = build_value_circuit(plan.game, plan.shape).value();
  ValuePlan values{circuit, ValueStorage(circuit, plan.geometry, graph_reaches(plan.chains))};
  std::vector<std::uint32_t>& arcs = values.row_arcs;
  for (Vertex from = 0; circuit.row_graph != nullptr && from < circuit.row_graph->size(); ++from) {
    const std::size_t count = arcs.size();
    arcs.push_back(0);
    circuit.row_graph->for_each_successor(from, [&](Vertex to) {
      arcs.push_back(static_cast<std::uint32_t>(to));
      ++arcs[count];
    });
  }
  return values;
}

}  // namespace

Plan::Plan(Product product, Shape chosen, const Estimate& estimated)
    : game(std::move(product)),
      shape(std::move(chosen)),
      estimate(estimated),
      layout(layout_of(game, shape)),
      geometry(game, shape),
      circuit(shape.measure == Measure::outcome ? build_circuit(game, shape, geometry) : Circuit{}),
      graphs(graphs_by_dimension(game, shape)),
      chains(chains_of(geometry, graphs)),
      values(value_plan(*this)),
      regions(values ? HaloRegions(values->storage.regions)
                     : HaloRegions(geometry, circuit, graph_reaches(chains))) {}

bool Plan::is_relayed(std::size_t region) const {
  const std::size_t d = regions[region].dimension;
  Blocks next(chains.size());
  next[d] = 1;
  return graphs[d] == nullptr && !regions[region].is_read_in_place &&
         regions[region].readers == std::set{next};
}

}  // namespace gamesum::sliced
