// Digraphs small enough for brute force, as the theorems try them.
#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "graph/model/product.hpp"

namespace gamesum {

// The same numbers with any standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  [[nodiscard]] unsigned roll(unsigned least, unsigned most) {
    return least + static_cast<unsigned>(engine_() % (most - least + 1));
  }

 private:
  std::mt19937_64 engine_;
};

using VertexSet = std::uint64_t;

// On the vertices 0 to at most 63, which are named by their numbers. It may have cycles and loops.
struct SmallDigraph {
  std::vector<VertexSet> successors;

  [[nodiscard]] unsigned size() const { return static_cast<unsigned>(successors.size()); }
  [[nodiscard]] bool has_arc(unsigned from, unsigned to) const {
    return (successors[from] >> to & 1) != 0;
  }

  // By the definition: no vertex reaches itself.
  [[nodiscard]] bool is_acyclic() const;

  // Every set P in which a vertex lies exactly if none of its successors does.
  [[nodiscard]] std::vector<VertexSet> partitions() const;

  // Throws CyclicGame.
  [[nodiscard]] Term as_term() const;

  // "{0->1, 1->0}"
  [[nodiscard]] std::string text() const;
};

// All digraphs with this many labelled vertices.
void for_each_digraph(unsigned vertices, bool with_loops,
                      FunctionRef<void(const SmallDigraph&)> visit);

// Its vertices are in no topological order.
[[nodiscard]] SmallDigraph random_acyclic_digraph(Dice& dice, unsigned vertices);

}  // namespace gamesum
