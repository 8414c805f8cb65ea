#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

std::string exported(Words arguments) {
  arguments.insert(arguments.begin(), "export");
  const Finished finished = run(arguments);
  EXPECT_EQ(finished.status, 0) << finished;
  return finished.out;
}

TEST(ExportCommand, WritesPPositionsOrAColumn) {
  EXPECT_EQ(exported({"wythoff(3,5)"}), "x1,x2\n0,0\n1,2\n2,1\n3,5\n");
  EXPECT_EQ(exported({"nim(2)", "--value", "outcome", "--misere"}), "x1,outcome\n0,N\n1,P\n2,N\n");
  EXPECT_EQ(exported({"nim(1)", "--value", "grundy", "--pass"}),
            "x1,x2,grundy\n0,0,0\n0,1,0\n1,0,1\n1,1,2\n");
  EXPECT_EQ(exported({"subtract(4,{1,2})", "--value", "remoteness"}),
            "x1,remoteness\n0,0\n1,1\n2,1\n3,2\n4,3\n");
}

TEST(ExportCommand, KeepsWhatWhereSelects) {
  EXPECT_EQ(exported({"wythoff(3,5)", "--where", "-x1 > -x2"}), "x1,x2\n1,2\n3,5\n");
  EXPECT_EQ(exported({"2*nim(99)", "--value", "outcome", "--where", "x1 == 70 and 69 <= x2 <= 70"}),
            "x1,x2,outcome\n70,69,N\n70,70,P\n");
  EXPECT_PRED2(contains, run({"export", "nim(3)", "--where", "x1 > 0"}).err, "selects none");
}

TEST(ExportCommand, WritesJsonLinesAndBfiles) {
  EXPECT_EQ(
      exported({"nim(0)+kayles(1)", "--format", "jsonl", "--value", "outcome"}),
      "{\"x1\":0,\"x2\":\"0\",\"outcome\":\"P\"}\n{\"x1\":0,\"x2\":\"1\",\"outcome\":\"N\"}\n");
  EXPECT_EQ(exported({"subtract(6,{1,2})", "--format", "bfile"}), "1 0\n2 3\n3 6\n");
  EXPECT_EQ(exported({"kayles(5)", "--format", "bfile", "--value", "grundy"}),
            "0 0\n1 1\n2 2\n3 3\n4 1\n5 4\n");
  EXPECT_EQ(run({"export", "2*kayles(5)", "--format", "bfile"}).status, 2);
}

TEST(ExportCommand, SaysThatAnUnknownEndingGetsCsv) {
  const Folder folder;
  EXPECT_PRED2(contains, run({"export", "nim(3)", "-o", folder / "p.json"}).err, "as CSV");
  EXPECT_EQ(folder.read("p.json"), "x1\n0\n");
}

TEST(ExportCommand, WritesAnArrayOfTheGamesShape) {
  const Folder folder;
  exported({"nim(1)+nim(256)", "--value", "grundy", "-o", folder / "g.NPY"});
  const std::string file = folder.read("g.NPY");
  ASSERT_EQ(file.size(), 128 + 2 * 257 * 2);
  EXPECT_EQ(file.substr(0, 10), std::string("\x93NUMPY\x01\x00\x76\x00", 10));
  EXPECT_PRED2(contains, file, "{'descr': '<u2', 'fortran_order': False, 'shape': (2, 257, )}");
  EXPECT_EQ(file.substr(file.size() - 4), std::string("\xFE\x00\x01\x01", 4));
  EXPECT_TRUE(exported({"2*nim(1)", "--format", "npy"}).ends_with(std::string("\n\1\0\0\1", 5)));
  EXPECT_EQ(run({"export", "nim(3)", "--format", "npy", "--where", "x1 > 1"}).status, 2);
}

TEST(ExportCommand, DrawsAGraphThatIsTheSameGame) {
  const Folder folder;
  exported({"nim(2)+nim(3)", "-o", folder / "g.dot"});
  EXPECT_PRED2(contains, folder.read("g.dot"), R"x(v5 [label="(1, 1)\nP", fillcolor="#d63830",)x");
  EXPECT_EQ(member(run({"number", folder / "g.dot", "--json"}).out, "level_sizes"),
            "[1,2,3,3,2,1]");
  EXPECT_PRED2(contains, run({"export", "3*nim(99)", "--format", "dot"}).err, "at most 10,000");
}

TEST(ExportCommand, KeepsNamesAsText) {
  const Folder folder;
  const std::string graph =
      folder.write("g.csv", "from,to\n=1+1,\"a,\"\"b\"\"\"\n\"a,\"\"b\"\"\",<x>\n<x>,\\N&lt;\n");
  EXPECT_EQ(exported({graph, "--value", "outcome"}),
            "x1,outcome\n'=1+1,N\n\"a,\"\"b\"\"\",P\n<x>,N\n\"\\N&lt;\",P\n");
  const std::string dot = exported({graph, "--format", "dot"});
  for (const char* label :
       {R"("=1+1\nN")", R"("a,\"b\"\nP")", R"("<x>\nN")", R"("\\N&amp;lt;\nP")"}) {
    EXPECT_PRED2(contains, dot, label);
  }
}

TEST(ExportCommand, LeavesAnEarlierFileWhenTheDiskFills) {
  const Folder folder;
  folder.write("p.csv", "earlier");
  const Finished finished =
      shell("ulimit -f 1; gamesum export '2*nim(30)' --value outcome -o p.csv", folder.path());
  EXPECT_EQ(finished.status, 3) << finished;
  EXPECT_EQ(folder.read("p.csv"), "earlier");
  EXPECT_EQ(folder.names(), Words{"p.csv"});
}

}  // namespace
}  // namespace gamesum::testing
