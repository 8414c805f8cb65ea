#include "bench/games.hpp"

#include <algorithm>
#include <random>

#include "graph/model/digraph.hpp"
#include "graph/notation/notation.hpp"

namespace gamesum::bench {
namespace {

// Each vertex has arcs to `degree` different lower ones, or to all if there are fewer.
Term random_dag(std::uint32_t vertices, std::uint32_t degree, unsigned seed) {
  std::mt19937 random(seed);
  ArcList graph;
  std::vector<std::uint32_t> lower;
  for (std::uint32_t from = 0; from < vertices; ++from) {
    graph.names.push_back(std::to_string(from));
    for (std::uint32_t arc = 0; arc < std::min(from, degree); ++arc) {
      std::swap(lower[arc], lower[arc + random() % (from - arc)]);
      graph.arcs.push_back({from, lower[arc]});
    }
    lower.push_back(from);
  }
  return {"dag", std::make_shared<Digraph>(std::move(graph))};
}

Product four_dags() {
  return Product(
      {random_dag(180, 6, 0), random_dag(180, 6, 1), random_dag(180, 6, 2), random_dag(180, 6, 3)});
}

Product mixed_terms() {
  const Product heaps = parse_game("nim(99)+subtract(299,{1,3,4})+subtract(230,{2,5,7})");
  std::vector terms(heaps.terms().begin(), heaps.terms().end());
  terms.push_back(random_dag(150, 4, 7));
  return Product(std::move(terms), {.misere = true});
}

NamedGame written(std::string name, const std::string& notation, Play play = {}) {
  return {std::move(name), [=] { return parse_game(notation, play); }};
}

}  // namespace

std::vector<NamedGame> sums() {
  return {written("nim", "3*nim(1023)"),
          written("take", "4*subtract(180,{1..4})"),
          {"dags", four_dags},
          {"mixed", mixed_terms},
          written("small", "10*nim(7)"),
          written("squares", "3*subtract(1000,squares)"),
          written("two", "subtract(32767,{1,3,4})+subtract(32767,{2,5,7})")};
}

std::vector<NamedGame> studied_games() {
  return {written("wythoff3",
                  "vectors(box=[1000,1000,1000], "
                  "rays={[1,0,0],[0,1,0],[0,0,1],[1,1,0],[1,0,1],[0,1,1],[1,1,1]})"),
          written("wythoff", "wythoff(100000,100000)"),
          written("pass", "3*nim(800)", {.pass = Pass::unless_sink}),
          written("moore", "4*nim(127)", {.compound = Compound::moore, .k = 2}),
          written("chomp_square", "chomp(14,14)"),
          written("chomp_long", "chomp(4,500)"),
          written("lua", "rules(\"" GAMESUM_BENCH_DIR "/ten_moves.lua\", n=999999)")};
}

}  // namespace gamesum::bench
