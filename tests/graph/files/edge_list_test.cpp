#include "tests/support/reading.hpp"

namespace gamesum::testing {
namespace {

void expect_all_read_as(const std::string& expected, std::initializer_list<const char*> files) {
  for (const char* file : files) EXPECT_EQ(reading_of(file), expected) << file;
}

std::string numbered_path(int first, int last) {
  std::string rows;
  for (int at = first; at < last; ++at) {
    rows += std::to_string(at) + ' ' + std::to_string(at + 1) + '\n';
  }
  return rows;
}

TEST(EdgeList, TakesEverySeparator) {
  expect_all_read_as(
      "a>b,c b>c c",
      {"a b\na c\nb c\n", "a\tb\na\tc\nb\tc", "a,b\na,c\nb,c", "a;b\na;c\nb;c", "a->b\na->c\nb->c",
       "a -> b;\na -> c;\nb -> c;", "a → b → c\na → c", "a --> b\na --> c\nb --> c",
       "  a   b \n a \t c\nb c", "a, b\na, c\nb, c", "a\tb\na c\nb\tc", "a b\na,c\nb -> c\na; b",
       "a b\na,c\nb,c\na,b", "a,b,\na,c,\nb,c,\n,,\n", ",a,b\n,a,c\n,b,c",
       "\"a\",\"b\"\n\"a\",c\nb,\"c\"", "\"a\" \"b\"\n\"a\" \"c\"\n\"b\" \"c\"",
       "| from | to |\n|---|---|\n| a | b |\n| a | c |\n| b | c |"});
}

TEST(EdgeList, LeavesOutCommentsWeightsAndRepeats) {
  expect_all_read_as(
      "a>b,c b>c c",
      {"# it's \"one\n% two\n// three\n\na b # four\na c\n  \nb c\na b", "a b 1\na c 0.5\nb c 1e3",
       "a b 1\na c\nb c NaN", "a;b;0,5\na;c;1,5\nb;c;2", "a b 0,5\na c 1,5\nb c 2,5",
       "a b {}\na c {'weight': 2}\nb c {}", "a,b,left\na,c,right\nb,c,left",
       "a -> b 3\na -> c [label=x]\nb -> c: 2", "a,b,n/a\na,c,1\nb,c,2", "```\na b\na c\nb c\n```",
       "sep=;\na;b\na;c\nb;c", "from,to,note\na,b,\"two\nlines\"\na,c\nb,c,x"});
}

TEST(EdgeList, KeepsNamesWhole) {
  EXPECT_EQ(reading_of("New York,Los Angeles\nLos Angeles,Rome\nSan Remo"),
            "New York>Los Angeles Los Angeles>Rome Rome San Remo");
  EXPECT_EQ(reading_of("\"a,\"\"b\"\"\",=1+1\n=1+1,<x>"), "a,\"b\">=1+1 =1+1><x> <x>");
  EXPECT_EQ(reading_of("\"a b\" c\nc \"d -> e\""), "a b>c c>d -> e d -> e");
  EXPECT_EQ(reading_of("3,2 3,1\n3,1 3,0"), "3,2>3,1 3,1>3,0 3,0");
  EXPECT_EQ(reading_of("3 2,3 1\n3 1,3 0"), "3 2>3 1 3 1>3 0 3 0");
  EXPECT_EQ(reading_of("3 2 -> 3 1\n3 1 -> 3 0"), "3 2>3 1 3 1>3 0 3 0");
  EXPECT_EQ(reading_of("(1,2) (0,2)\n(1,2) (1,1)"), "(1,2)>(0,2),(1,1) (0,2) (1,1)");
  EXPECT_EQ(reading_of("C# F#\nF# 5\""), "C#>F# F#>5\" 5\"");
  EXPECT_EQ(reading_of("a A\nA 01\n01 1"), "a>A A>01 01>1 1");
  EXPECT_EQ(reading_of("a caf\u00E9\ncafe\u0301 b"), "a>caf\u00E9 caf\u00E9>b b");
}

TEST(EdgeList, TakesLoneVertices) {
  expect_all_read_as("a>b b>c c d", {"a b\nb c\nd", "a,b\nb,c\nd,", "a,b,1\nb,c,2\nd,,",
                                     "a\nb\nc\nd\na b\nb c", "a -> b -> c\nd\na"});
  EXPECT_EQ(reading_of("z\na b"), "z a>b b");
  EXPECT_EQ(reading_of("only"), "only");
}

TEST(EdgeList, SkipsHeadersAndTitles) {
  expect_all_read_as("1>2 2>3 3",
                     {"from to\n1 2\n2 3", "Zustand;Folge\n1;2\n2;3", "x y\n1 2\n2 3",
                      "Game\n1 2\n2 3", "Take 1 to 4\n1 2\n2 3", "Take 1 to 4\n\nx y\n1 2\n2 3",
                      "My game, again\n1 2\n2 3", "My game,\n,\nfrom,to\n1,2\n2,3",
                      "My game\n=======\n1,2\n2,3", "Exported,today\nBy:,me\nfrom,to\n1,2\n2,3",
                      "from,to\n1,2\nfrom,to\n2,3", "Heap before\tHeap after\n1\t2\n2\t3"});
  expect_all_read_as("ash>elm elm>oak oak",
                     {"Source,Target\nash,elm\nelm,oak", "FromNodeId ToNodeId\nash elm\nelm oak",
                      "parent child\nash elm\nelm oak", "this,that,price\nash,elm,1\nelm,oak,2",
                      "Trees of the north\nash elm\nelm oak", "Some trees\nash,elm\nelm,oak",
                      "Node 1,Node 2\nash,elm\nelm,oak"});
  EXPECT_EQ(reading_of("Left1,Right2\nV0,V1\nV1,V2"), "V0>V1 V1>V2 V2");
  EXPECT_EQ(reading_of("source,target,weight\nsource,a,1\na,target,2"), "source>a a>target target");
}

TEST(EdgeList, FindsTheColumnsThatAHeaderNames) {
  expect_all_read_as(
      "a>b b>c c",
      {"to,from\nb,a\nc,b", "Node2,Node1\nb,a\nc,b", "child,parent\na,b\nb,c",
       "weight,target,source\n1,b,a\n2,c,b", "id,source,type,target\n1,a,x,b\n2,b,x,c",
       ",this,that\n0,a,b\n1,b,c", "\"\",\"from\",\"to\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"",
       "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\""});
}

TEST(EdgeList, AFirstLineIsAnArcIfItIsAloneOrANameComesAgain) {
  EXPECT_EQ(reading_of("from to"), "from>to to");
  EXPECT_EQ(reading_of("source target\nsource a"), "source>target,a target a");
  EXPECT_EQ(reading_of("start 1\n1 2\n2 3"), "start>1 1>2 2>3 3");
  EXPECT_EQ(reading_of("1 2\n3 4"), "1>2 2 3>4 4");
  EXPECT_EQ(reading_of("a b 1\nc d 2"), "a>b b c>d d");
}

TEST(EdgeList, ANameMayComeAgainFarDown) {
  const auto like_header = graph_from("start end\n" + numbered_path(0, 1000) + "end 0\n");
  EXPECT_EQ(like_header->name(like_header->start()), "start");
  EXPECT_EQ(like_header->name(like_header->at_rank(2)), "0");
  EXPECT_EQ(like_header->highest_tier(), 1002);
  EXPECT_EQ(graph_from("start 1000\n" + numbered_path(0, 1000))->size(), 1002);
  EXPECT_EQ(graph_from("start end\n" + numbered_path(0, 1000))->size(), 1001);
}

TEST(EdgeList, AsksWhereNothingDecides) {
  for (const char* file : {"ash elm\noak fir", "a,b\nc,d\nd,e", "yew\nash elm", "3\n0 1\n1 2",
                           "4 3\n10 11\n11 12\n12 13"}) {
    EXPECT_TRUE(is_refused(file, "g:1: cannot tell"));
    EXPECT_TRUE(is_refused(file, "header=true"));
  }
  EXPECT_EQ(reading_of("ash elm\noak fir", {.header = true}), "oak>fir fir");
  EXPECT_EQ(reading_of("ash elm\noak fir", {.header = false}), "ash>elm elm oak>fir fir");
  EXPECT_EQ(reading_of("from to\n1 2", {.header = false}), "from>to to 1>2 2");
  EXPECT_EQ(reading_of("a b\nb c", {.header = true}), "b>c c");
}

TEST(EdgeList, RefusesAnUndirectedGraph) {
  for (const char* file :
       {"a -- b\nb -- c", "a--b\nb--c", "a <-> b\nb <-> c", "# Undirected graph: roads\n1 2\n2 3",
        "% sym unweighted\n1 2", "Source,Target,Type\na,b,Undirected"}) {
    EXPECT_TRUE(is_refused(file, "undirected"));
  }
}

TEST(EdgeList, RefusesWhatCouldMeanAnotherGraph) {
  for (const char* file :
       {"a b c\nb d\nc d", "3 2 1\n2 1 0\n1 0", "a: b c\nb: c", "a b c\nb c d\nc d a",
        "a -> b, c\nb -> c", "3 -> 2 1\n2 -> 1", "a -> b; b -> c", "(1, 2)\n(2, 3)",
        "Rome Oslo\nOslo New York", "a,b\nb,c\nx y", "c d\n'a b' c", "New York Oslo\nOslo Rome"}) {
    EXPECT_TRUE(is_refused(file, "one arc on each line"));
  }
  EXPECT_TRUE(is_refused("a,b\n#NAME?,a", "g:2: in \"#NAME?,a\": a spreadsheet"));
  EXPECT_TRUE(is_refused("a <- b\nb <- c", "a -> b"));
  EXPECT_TRUE(is_refused("1,2.0\n2,3.0\n3,", "both 2 and 2.0"));
  EXPECT_TRUE(is_refused("from,to,weight\na,b,1\nTotal,,1", "g:3: in \"Total,,1\""));
  EXPECT_TRUE(is_refused("a,b\nb,\"c\nd,e", "g:2: a quote is never closed"));
  EXPECT_TRUE(is_refused("a,b\nb,c\n\"c\"d,e", "g:3:"));
  EXPECT_TRUE(is_refused("*Vertices 2\n1 \"a\"\n2 \"b\"\n*Arcs\n1 2", "Pajek"));
  EXPECT_TRUE(is_refused("graph [\n node [ id 1 ]\n]", "GML"));
  EXPECT_TRUE(is_refused("{\"nodes\": []}", "JSON"));
  for (const char* file : {"", "# nothing\n", "from,to,weight\n"}) {
    EXPECT_TRUE(is_refused(file, "has no vertices"));
  }
}

TEST(EdgeList, StartsAtTheFirstVertexThatNoArcEnters) {
  const std::string file = "b c\na b\nz c";
  const auto by_default = graph_from(file);
  EXPECT_EQ(by_default->name(by_default->start()), "a");
  const auto chosen = graph_from(file, {.start = "b"});
  EXPECT_EQ(chosen->name(chosen->start()), "b");
  EXPECT_EQ(reading_of(file, {.start = "q"}),
            R"(error: g has no vertex "q" to start at; it has "b", "c", "a", "z")");
}

TEST(EdgeList, StopsAtTheMemoryBound) {
  const std::string file = numbered_path(0, 20'000);
  EXPECT_THROW(graph_from(file, {.memory = 500'000}), TooLarge);
  EXPECT_EQ(graph_from(file, {.memory = 2'000'000})->size(), 20'001);
}

TEST(EdgeList, TheExampleIsTakeOneToFour) {
  const auto graph = read_graph_file(GAMESUM_SOURCE_DIR "/examples/take_1_to_4.txt");
  ASSERT_EQ(graph->size(), 9);
  EXPECT_EQ(graph->name(graph->start()), "8");
  for (Vertex from = 0; from < 9; ++from) {
    for (Vertex to = 0; to < 9; ++to) {
      const int taken = std::stoi(graph->name(from)) - std::stoi(graph->name(to));
      EXPECT_EQ(graph->is_move(from, to), taken >= 1 && taken <= 4);
    }
  }
}

}  // namespace
}  // namespace gamesum::testing
