// In rising order, a position that nothing has marked is P, and marks all that move to it as N.
#include "bench/byte_sieve.hpp"

#include <vector>

namespace gamesum::bench {
namespace {

// By vertex: how far ahead in the table its predecessors lie.
using Predecessors = std::vector<std::vector<std::uint64_t>>;

Predecessors predecessors_in(const Product& game, std::size_t term) {
  const Component& component = game.component(term);
  Predecessors ahead(component.size());
  for (Vertex from = 0; from < component.size(); ++from) {
    component.for_each_successor(
        from, [&](Vertex to) { ahead[to].push_back((from - to) * game.stride(term)); });
  }
  return ahead;
}

}  // namespace

std::uint64_t sieve_bytes(const Product& game, std::span<char> is_n) {
  std::vector<Predecessors> terms;
  for (std::size_t term = 0; term < game.terms().size(); ++term)
    terms.push_back(predecessors_in(game, term));
  const Predecessors& last = terms.back();
  std::uint64_t p_positions = 0;
  std::vector<std::uint64_t> in_other_terms;
  for (std::uint64_t row = 0; row < game.size(); row += last.size()) {
    in_other_terms.clear();
    for (std::size_t term = 0; term + 1 < terms.size(); ++term) {
      const auto& ahead = terms[term][game.vertex(PositionId{row}, term)];
      in_other_terms.insert(in_other_terms.end(), ahead.begin(), ahead.end());
    }
    for (Vertex vertex = 0; vertex < last.size(); ++vertex) {
      char* const here = &is_n[row + vertex];
      if (*here != 0 || (game.play().misere && game.is_sink(PositionId{row + vertex}))) continue;
      ++p_positions;
      for (const std::uint64_t ahead : last[vertex]) here[ahead] = 1;
      for (const std::uint64_t ahead : in_other_terms) here[ahead] = 1;
    }
  }
  return p_positions;
}

}  // namespace gamesum::bench
