#include <atomic>
#include <thread>

#include "tests/support/reading.hpp"

namespace gamesum::testing {
namespace {

std::string graphml_of(const std::string& body, const std::string& edges = "directed") {
  return "<?xml version=\"1.0\"?>\n<graphml><graph edgedefault=\"" + edges + "\">\n" + body +
         "</graph></graphml>";
}

TEST(Dot, ReadsArcsAndLeavesOutTheDrawing) {
  EXPECT_EQ(reading_of("/* a */ strict DiGraph \"my game\" {\n node [shape=box]; z\n"
                       " subgraph cluster_0 { a:p -> {b \"c d\"} [label=\"x -> y\"] } // e -> f\n"
                       " b -> \"c d\" -> \"say \\\"hi\\\"\"\n}"),
            "z a>b,c d b>c d c d>say \"hi\" say \"hi\"");
  EXPECT_EQ(reading_of("\xEF\xBB\xBF"
                       "digraph{\r\na->b\r\n}\r\n"),
            "a>b b");
  EXPECT_EQ(reading_of("```dot\ndigraph { a -> b }\n```\n"), "a>b b");
  EXPECT_EQ(reading_of("digraph { \"%1\" -> \"%x\" }"), "%1>%x %x");
  EXPECT_EQ(reading_of("graph tree\ntree leaf"), "graph>tree tree>leaf leaf");
}

TEST(Dot, RefusesWithTheReason) {
  EXPECT_TRUE(is_refused("graph { a -- b }", "undirected"));
  EXPECT_TRUE(is_refused("digraph {\n a -> b\n b -> ;\n}", "line 3"));
  EXPECT_TRUE(is_refused("digraph { 2a -> b }", "put the name in quotes"));
  EXPECT_TRUE(is_refused("digraph { a } digraph { b }", "more than one graph"));
  EXPECT_TRUE(is_refused("digraph { a } b -> c", "not valid DOT"));
  EXPECT_TRUE(is_refused("digraph { }", "has no vertices"));
  EXPECT_TRUE(is_refused("digraph { a -> b -> a }", "a -> b -> a"));
}

TEST(Dot, SaysHowToCutAChainThatIsTooLong) {
  const auto chain_cut_every = [](int arcs) {
    std::string file = "digraph {\n0";
    for (int at = 1; at <= 4000; ++at) {
      file += " -> " + std::to_string(at) + (at % arcs == 0 ? "; " + std::to_string(at) : "");
    }
    return file + "}";
  };
  EXPECT_TRUE(
      is_refused(chain_cut_every(4000), "too deeply nested for Graphviz's parser in line 2"));
  EXPECT_EQ(graph_from(chain_cut_every(2000))->highest_tier(), 4000);
}

TEST(Dot, ABrokenFileDoesNotSpoilTheNext) {
  for (const char* broken : {"digraph { a -> \"b", "digraph { a /* b", "digraph { a } /* b",
                             "digraph { a } \"b", "digraph { a [label=<<b", "digraph { a } <b",
                             "digraph { subgraph { a ->", "digraph { a }}}"}) {
    static_cast<void>(reading_of(broken));
    EXPECT_EQ(reading_of("digraph { x -> y }"), "x>y y") << broken;
  }
}

TEST(Dot, ManyThreadsMayReadAtOnce) {
  std::atomic<int> right = 0;
  {
    std::vector<std::jthread> threads;
    for (const std::string name : {"a", "b", "c", "d"}) {
      threads.emplace_back([&right, name] {
        for (int round = 0; round < 50; ++round) {
          if (reading_of("digraph { " + name + " -> z }") == name + ">z z") ++right;
        }
      });
    }
  }
  EXPECT_EQ(right, 200);
}

TEST(Dot, StopsAtTheMemoryBound) {
  std::string sources;
  std::string targets;
  for (int at = 0; at < 200; ++at) {
    sources += " s" + std::to_string(at);
    targets += " t" + std::to_string(at);
  }
  const std::string file = "digraph { {" + sources + "} -> {" + targets + "} }";
  EXPECT_THROW(graph_from(file, {.memory = 1'000'000}), TooLarge);
  EXPECT_EQ(graph_from(file)->arc_count(), 40'000);
}

TEST(Graphml, ReadsNodesInTheOrderOfTheFile) {
  EXPECT_EQ(reading_of(graphml_of(R"(<node id="z"><data key="d"><node id="no"/></data></node>
      <edge source="a&amp;b" target="z"/>
      <node id="group"><graph><node id="in"/><edge source="in" target="z"/></graph></node>
      <node id="a&amp;b"/><!-- <node id="no"/> -->)")),
            "z a&b>z group in>z");
  EXPECT_EQ(reading_of(R"(<g:graphml xmlns:g="x"><g:graph><g:node id="a"/></g:graph></g:graphml>)"),
            "a");
  EXPECT_EQ(
      reading_of(graphml_of(R"(<edge source="a" target="b" directed="true"/>)", "undirected")),
      "a>b b");
}

TEST(Graphml, RefusesWithTheReasonAndTheLine) {
  const std::string edge = R"(<edge source="a" target="b"/>)";
  EXPECT_TRUE(is_refused(graphml_of(edge, "undirected"), "g:3: the graph is undirected"));
  EXPECT_TRUE(
      is_refused(graphml_of(R"(<edge source="a" target="b" directed="false"/>)"), "undirected"));
  EXPECT_TRUE(is_refused(graphml_of("\n<edge source=\"a\"/>"), "g:4: <edge> has no target"));
  EXPECT_TRUE(is_refused(graphml_of("<hyperedge/>"), "hyperedge"));
  EXPECT_TRUE(is_refused(graphml_of(edge + "</graph><graph>"), "second graph"));
  EXPECT_TRUE(is_refused(graphml_of("<node id=\"a\">"), "not valid XML"));
  EXPECT_TRUE(is_refused("<?xml version=\"1.0\"?><gexf/>", "<gexf>, not <graphml>"));
  EXPECT_THROW(graph_from(graphml_of(edge), {.memory = 500}), TooLarge);
}

}  // namespace
}  // namespace gamesum::testing
