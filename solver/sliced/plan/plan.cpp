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

}  // namespace

Plan::Plan(Product product, Shape chosen, const Estimate& estimated)
    : game(std::move(product)),
      shape(std::move(chosen)),
      estimate(estimated),
      layout(layout_of(game, shape)),
      geometry(game, shape),
      circuit(build_circuit(game, shape, geometry)),
      graphs(graphs_by_dimension(game, shape)),
      chains(chains_of(geometry, graphs)),
      regions(geometry, circuit, graph_reaches(chains)) {}

bool Plan::is_relayed(std::size_t region) const {
  const std::size_t d = regions[region].dimension;
  Blocks next(chains.size());
  next[d] = 1;
  return graphs[d] == nullptr && regions[region].readers == std::set{next};
}

}  // namespace gamesum::sliced
