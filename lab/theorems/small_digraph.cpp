#include "lab/theorems/small_digraph.hpp"

#include <fmt/format.h>

#include <memory>
#include <utility>

#include "base/bits.hpp"
#include "graph/model/digraph.hpp"

namespace gamesum {

bool SmallDigraph::is_acyclic() const {
  std::vector<VertexSet> reach = successors;
  for (unsigned via = 0; via < size(); ++via) {
    if ((reach[via] >> via & 1) != 0) return false;
    for (VertexSet& reached : reach) reached |= (reached >> via & 1) * reach[via];
  }
  return true;
}

std::vector<VertexSet> SmallDigraph::partitions() const {
  std::vector<VertexSet> all;
  for (VertexSet p = 0; p >> size() == 0; ++p) {
    VertexSet without_move_to_p = 0;
    for (unsigned v = 0; v < size(); ++v)
      without_move_to_p |= VertexSet{(successors[v] & p) == 0} << v;
    if (without_move_to_p == p) all.push_back(p);
  }
  return all;
}

Term SmallDigraph::as_term() const {
  ArcList list;
  for (unsigned from = 0; from < size(); ++from) {
    list.names.push_back(std::to_string(from));
    for (unsigned to = 0; to < size(); ++to) {
      if (has_arc(from, to)) list.arcs.push_back({from, to});
    }
  }
  return {text(), std::make_shared<Digraph>(std::move(list))};
}

std::string SmallDigraph::text() const {
  std::string arcs;
  for (unsigned from = 0; from < size(); ++from) {
    for_each_set_bit({&successors[from], 1}, [&](std::uint64_t to) {
      arcs += fmt::format("{}{}->{}", arcs.empty() ? "" : ", ", from, to);
    });
  }
  return '{' + arcs + '}';
}

void for_each_digraph(unsigned vertices, bool with_loops,
                      FunctionRef<void(const SmallDigraph&)> visit) {
  const unsigned choices = with_loops ? vertices : vertices - 1;
  SmallDigraph graph{std::vector<VertexSet>(vertices)};
  for (std::uint64_t arcs = 0; arcs >> choices * vertices == 0; ++arcs) {
    for (unsigned v = 0; v < vertices; ++v) {
      const VertexSet own = arcs >> choices * v & low_bits(choices);
      graph.successors[v] = with_loops ? own : (own & low_bits(v)) | (own & ~low_bits(v)) << 1;
    }
    visit(graph);
  }
}

SmallDigraph random_acyclic_digraph(Dice& dice, unsigned vertices) {
  std::vector<unsigned> order;
  for (unsigned v = 0; v < vertices; ++v) order.insert(order.begin() + dice.roll(0, v), v);
  SmallDigraph graph{std::vector<VertexSet>(vertices)};
  const unsigned most_arcs = dice.roll(1, 6);
  for (unsigned place = 1; place < vertices; ++place) {
    for (unsigned arcs = dice.roll(0, most_arcs); arcs > 0; --arcs) {
      graph.successors[order[place]] |= VertexSet{1} << order[dice.roll(0, place - 1)];
    }
  }
  return graph;
}

}  // namespace gamesum
