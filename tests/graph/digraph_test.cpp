#include <numeric>
#include <random>
#include <set>

#include "tests/support/reading.hpp"

namespace gamesum::testing {
namespace {

ArcList numbered_vertices(std::uint32_t count) {
  ArcList graph;
  for (std::uint32_t rank = 0; rank < count; ++rank) graph.names.push_back(std::to_string(rank));
  return graph;
}

ArcList path_of(std::uint32_t count) {
  ArcList graph = numbered_vertices(count);
  for (std::uint32_t rank = 1; rank < count; ++rank) graph.arcs.push_back({rank - 1, rank});
  return graph;
}

ArcList shuffled_acyclic(std::mt19937_64& random, std::uint32_t count) {
  std::vector<std::uint32_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), random);
  ArcList graph = numbered_vertices(count);
  for (std::uint32_t more = 3 * count; more > 0; --more) {
    const auto [low, high] = std::minmax({random() % count, random() % count});
    if (low != high) graph.arcs.push_back({order[high], order[low]});
  }
  return graph;
}

TEST(Digraph, KeepsTheArcsAndNumbersByLevelThenRank) {
  std::mt19937_64 random(1);
  for (const std::uint32_t count : {1, 2, 63, 64, 65, 513}) {
    const ArcList given = shuffled_acyclic(random, count);
    std::set<std::pair<Vertex, Vertex>> expected;
    for (const Arc arc : given.arcs) expected.emplace(arc.from, arc.to);
    const Digraph graph(given);
    std::set<std::pair<Vertex, Vertex>> found;
    for (Vertex from = 0; from < count; ++from) {
      Level level = 0;
      for (const Vertex to : graph.successors(from)) {
        found.emplace(graph.rank(from), graph.rank(to));
        level = std::max(level, graph.tier(to) + 1);
      }
      EXPECT_EQ(graph.tier(from), level);
      EXPECT_EQ(graph.find(std::vector{std::to_string(graph.rank(from))}), from);
      if (from == 0) continue;
      EXPECT_LT(std::pair(graph.tier(from - 1), graph.rank(from - 1)),
                std::pair(level, graph.rank(from)));
    }
    EXPECT_EQ(found, expected);
    EXPECT_EQ(graph.arc_count(), expected.size());
    EXPECT_FALSE(graph.find(std::vector<std::string>{"none"}));
  }
}

TEST(Digraph, ShowsACycleByItsVertices) {
  EXPECT_TRUE(is_refused("s a\na b\nb t\nb c\nc a", ": a -> b -> c -> a"));
  EXPECT_TRUE(is_refused("a a", ": a -> a"));
  ArcList ring = path_of(1000);
  ring.arcs.push_back({999, 1});
  try {
    const Digraph graph(ring);
    FAIL();
  } catch (const CyclicGame& error) {
    ASSERT_EQ(error.cycle().size(), 999);
    EXPECT_EQ(error.cycle()[500], "501");
    EXPECT_TRUE(std::string(error.what()).ends_with("998 -> 999 -> 1 (999 vertices)"));
    EXPECT_LT(std::string(error.what()).size(), 300);
  }
}

TEST(Digraph, RefusesAVertexOutOfRange) {
  ArcList graph = path_of(3);
  graph.start = 3;
  EXPECT_THROW(Digraph{graph}, BadInput);
  graph.start = 0;
  graph.arcs.push_back({0, 3});
  EXPECT_THROW(Digraph{graph}, BadInput);
}

TEST(Digraph, ALongPathNeedsNoDeepStack) {
  EXPECT_EQ(Digraph(path_of(500'000)).highest_tier(), 499'999);
}

TEST(SlowDigraph, TakesAPathOfTenMillionVertices) {
  EXPECT_EQ(Digraph(path_of(10'000'000)).highest_tier(), 9'999'999);
}

}  // namespace
}  // namespace gamesum::testing
