#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include "tests/support/reading.hpp"

namespace gamesum::testing {
namespace {

using ::testing::HasSubstr;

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
  EXPECT_EQ(reading_of("digraph { \"}\" -> {b} }/* } */"), "}>b b");
  EXPECT_EQ(reading_of("```dot\ndigraph { a -> b }\n```\n"), "a>b b");
  EXPECT_EQ(reading_of("digraph { \"%1\" -> \"%x\" }"), "%1>%x %x");
  EXPECT_EQ(reading_of("graph tree\ntree leaf"), "graph>tree tree>leaf leaf");
}

TEST(Dot, SaysWhereTheDrawingShowsAnotherMove) {
  EXPECT_THAT(notices_of("digraph { a -> b; b -> c [dir=back] }"), HasSubstr("b -> c is a move"));
  EXPECT_EQ(notices_of("digraph { a -> b [style=dashed] }"), "");
}

TEST(Dot, RefusesWithTheReason) {
  EXPECT_TRUE(is_refused("graph { a -- b }", "undirected"));
  EXPECT_TRUE(is_refused("digraph {\n a -> b\n b -> ;\n}", "line 3"));
  EXPECT_TRUE(is_refused("digraph { 2a -> b }", "put the name in quotes"));
  EXPECT_TRUE(is_refused("digraph { a } digraph { b }", "more than one graph"));
  EXPECT_TRUE(is_refused("digraph { a }digraph { b }", "more than one graph"));
  EXPECT_TRUE(is_refused("digraph { a }b", "not valid DOT"));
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
  EXPECT_THROW(graph_from(file, {}, {.memory = 1'000'000}), TooLarge);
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
  EXPECT_EQ(reading_of(graphml_of(
                R"(<node id="a"/><node id="b"/><edge source="a" target="b" directed="true"/>)",
                "undirected")),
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
  EXPECT_THROW(graph_from(graphml_of(edge), {}, {.memory = 500}), TooLarge);
}

TEST(Graphml, RefusesAnUndeclaredEndAndEntities) {
  const std::string body = "<node id=\"a\"/>\n<edge source=\"a\" target=\"B\"/>";
  EXPECT_TRUE(is_refused(graphml_of(body), R"(g:4: the target "B" is undeclared)"));
  EXPECT_EQ(reading_of(graphml_of(body + R"(<node id="B"/>)")), "a>B B");
  const std::string root = R"(<graphml><graph><node id="&end;"/></graph></graphml>)";
  EXPECT_TRUE(is_refused(R"(<!DOCTYPE graphml [<!ENTITY end "b">]>)" + root, "entity"));
  EXPECT_EQ(
      reading_of(
          R"(<!DOCTYPE graphml SYSTEM "graphml.dtd"><graphml><graph><node id="b"/></graph></graphml>)"),
      "b");
}

TEST(Graphml, TakesLabelsAsNamesOnRequest) {
  const auto file_with = [](const std::string& label) {
    return R"(<graphml><key id="k" attr.name="label"/><graph>
        <node id="n0"><data><y:Shape><y:NodeLabel/><y:NodeLabel>two<y:Model/></y:NodeLabel></y:Shape></data></node>
        <node id="n1"><graph><node id="n2"><data key="k">)" +
           label + R"(</data></node></graph></node>
        <edge source="n0" target="n2"><data><y:Arrows target="none"/></data></edge></graph></graphml>)";
  };
  EXPECT_EQ(reading_of(file_with("one")), "n0>n2 n1 n2");
  EXPECT_EQ(reading_of(file_with("one"), {.labels = true}), "two>one n1 one");
  for (const char* notice : {"labels=true", R"(a vertex too: "n1")", "no arrow"}) {
    EXPECT_THAT(notices_of(file_with("one")), HasSubstr(notice));
  }
  EXPECT_EQ(reading_of(file_with("two"), {.labels = true}), "two>two (n2) n1 two (n2)");
  EXPECT_TRUE(is_refused("a b", "only for GraphML", {.labels = true}));
}

TEST(NodeLink, ReadsWhatNetworkxWrites) {
  EXPECT_EQ(reading_of(R"({"directed": true, "nodes": [{"id": 2}, {"id": [1, 0]}, {"id": "z"}],
                           "links": [{"source": 2, "target": [1, 0], "weight": 3}]})"),
            "2>(1, 0) (1, 0) z");
  const std::string by_place = R"({"nodes": [{}, {}], "edges": [{"source": 1, "target": 0}]})";
  EXPECT_EQ(reading_of(by_place), "0 1>0");
  EXPECT_THAT(notices_of(by_place), HasSubstr("directed"));
}

TEST(NodeLink, RefusesWithTheReason) {
  EXPECT_TRUE(is_refused(R"({"directed": false, "nodes": [], "links": []})", "undirected"));
  EXPECT_TRUE(is_refused(R"({"a": ["b"], "b": []})", "node-link form"));
  EXPECT_TRUE(is_refused("{\"nodes\": [\n}", "line 2"));
  EXPECT_TRUE(is_refused(R"({"nodes": [{"id": 1}, {"id": "1"}], "links": []})", "two nodes"));
  EXPECT_TRUE(is_refused(R"({"nodes": [{"id": 1}], "links": [{"source": 1, "target": 2}]})",
                         R"(the target "2" is not)"));
  EXPECT_TRUE(is_refused(R"({"nodes": [{"id": 1}], "links": [[1, 1]]})", "has no"));
  EXPECT_THROW(graph_from(R"({"nodes": [{}, {}, {}], "links": []})", {}, {.memory = 500}),
               TooLarge);
}

}  // namespace
}  // namespace gamesum::testing
