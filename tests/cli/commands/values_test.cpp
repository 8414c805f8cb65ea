// Grundy values and remoteness, through the real executable.
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/cli/commands/refusal.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(SolveCommand, GivesValuesAndTheirCounts) {
  const std::string out =
      run({"solve", "nim(1)+nim(2)", "--value", "grundy", "--at", "1,1", "--json"}).out;
  EXPECT_EQ(member(out, "value"), "3");
  EXPECT_EQ(member(out, "value_counts"), "[2,2,1,1]");
  EXPECT_EQ(member(out, "p_positions"), "2");
  EXPECT_EQ(member(out, "winning_moves"), "[[1,1]]");
  EXPECT_EQ(member(out, "at/0/value"), "0");
  EXPECT_PRED2(contains, run({"solve", "2*nim(2)", "--value", "remoteness"}).out,
               "Its remoteness is 4");
  EXPECT_FALSE(contains(run({"solve", "nim(2)", "--at", "1", "--json"}).out, "value"));
}

TEST(SolveCommand, SavesValuesForQuery) {
  const Folder folder;
  const Finished solved = run({"solve", "subtract(70000,{1})", "--misere", "--value", "remoteness",
                               "--save", folder / "t", "--json"});
  EXPECT_EQ(member(solved.out, "value_counts/70000"), "1") << solved;
  const std::string full = run({"query", folder / "t", "--json"}).out;
  EXPECT_EQ(member(full, "at/0/value"), "70000");
  EXPECT_EQ(member(full, "at/0/winning_moves"), "[[69999]]");
  EXPECT_EQ(member(run({"query", folder / "t", "--at", "257", "--outcome-only", "--json"}).out,
                   "at/0/value"),
            "257");
}

TEST(ValueTables, ServeEveryCommandAsTheirGameDoes) {
  const Folder folder;
  const std::string game = "kayles(6)+wythoff(9,30)";
  const auto output = [&](Words words, const std::string& operand) {
    words.insert(words.end(), {operand, "--misere", "--pass"});
    const Finished finished = run(words, folder.path());
    EXPECT_EQ(finished.status, 0) << finished;
    return finished.out;
  };
  output({"solve", "--value", "remoteness", "--save", "t"}, game);
  for (const char* value : {"outcome", "grundy", "remoteness"}) {
    const Words array{"export", "--value", value, "--format", "npy"};
    EXPECT_TRUE(output(array, "t") == output(array, game)) << value;
    EXPECT_EQ(member(output({"verify", "--json", "--value", value}, game), "verified"), "true");
  }
  output({"plot", "--value", "remoteness", "-o", "t.png"}, "t");
  output({"plot", "--value", "remoteness", "-o", "game.png"}, game);
  EXPECT_TRUE(folder.read("t.png") == folder.read("game.png"));
  EXPECT_PRED2(contains, output({"verify"}, "t"), "every remoteness follows");
  EXPECT_EQ(member(output({"info", "--json"}, "t"), "measure"), "\"remoteness\"");
  expect_refusal({"verify", folder / "t", "--value", "grundy"}, 2, "no Grundy value to verify");
}

TEST(CheckCommand, TestsAFormulaForRemoteness) {
  EXPECT_EQ(run({"check", "subtract(70000,{1})", "--remoteness-is", "x1"}).status, 0);
  const Finished wrong = run({"check", "2*nim(9)", "--remoteness-is", "x1+x2", "--json"});
  EXPECT_EQ(wrong.status, 1);
  EXPECT_EQ(member(wrong.out, "reason"), R"({"position":[0,2],"remoteness":1,"formula":2})");
  expect_refusal({"check", "nim(3)", "--remoteness-is", "1", "--p-iff", "1"}, 2, "needs one of");
}

TEST(VerifyCommand, ChecksAListOfValues) {
  const Folder folder;
  const auto words = [&](const char* value, const char* rows) {
    return Words{"verify", "nim(2)", "--value", value, "--claimed", folder.write("c.csv", rows)};
  };
  EXPECT_EQ(run(words("grundy", "2,2\n0,0\n1,1\n")).status, 0);
  EXPECT_EQ(run(words("remoteness", "remoteness,x1\n0,0\n1,1\n1,2\n")).status, 0);
  const Finished wrong = run(words("grundy", "x1,grundy\n0,0\n1,1\n2,300\n"));
  EXPECT_EQ(wrong.status, 1);
  EXPECT_PRED2(contains, wrong.out, "(2) is marked with the Grundy value 300, but");
  expect_refusal(words("grundy", "0,0\n2,2\n"), 2, "gives no value for (1)");
  expect_refusal(words("grundy", "0,0\n0,1\n"), 2, "c.csv:2: an earlier line gives (0)");
  expect_refusal(words("grundy", "x1,outcome\n0,P\n"), 2, "no column 'grundy'");
  expect_refusal(words("grundy", "0,-1\n"), 2, "'-1' is not a value");
}

TEST(InfoCommand, ExpectsMoreTimeForMoreWork) {
  const auto seconds = [](const char* game, const char* value) {
    return std::stod(
        member(run({"info", game, "--value", value, "--json"}).out, "estimated_seconds"));
  };
  // The figures follow the machine's load, so the games are worlds apart.
  EXPECT_GT(seconds("3*nim(99999)", "outcome"), seconds("3*nim(9)", "outcome"));
  EXPECT_GT(seconds("3*nim(9999)", "grundy"), seconds("3*nim(999)", "outcome"));
}

TEST(GrundyCommand, GivesOneHeapsValuesAndPeriod) {
  const std::string kayles = run({"grundy", "kayles(3000)", "--json"}).out;
  EXPECT_EQ(member(kayles, "period/preperiod"), "71");
  EXPECT_EQ(member(kayles, "period/period"), "12");
  EXPECT_EQ(member(kayles, "period/proved"), "true");
  EXPECT_FALSE(contains(kayles, "saltus"));
  EXPECT_EQ(member(kayles, "values/3000"), member(kayles, "grundy"));
  EXPECT_EQ(member(run({"grundy", "lasker(50)", "--json"}).out, "period/saltus"), "4");
  EXPECT_EQ(member(run({"grundy", "grundys_game(50)", "--json"}).out, "period"), "null");
}

TEST(GrundyCommand, NeedsNoProduct) {
  const Finished sum = run({"grundy", "4*nim(1000000000000)+nim(3)", "--json"});
  EXPECT_EQ(member(sum.out, "grundy"), "3") << sum;
  EXPECT_EQ(member(sum.out, "winning_moves"),
            "[[1000000000000,1000000000000,1000000000000,1000000000000,0]]");
  EXPECT_FALSE(contains(sum.out, "\"values\""));
}

TEST(GrundyCommand, SortsWinningMovesAsSolveDoes) {
  const Folder folder;
  const std::string graph = folder.write("g.txt", "m -> z\ns -> m\ns -> z\ns -> y\n");
  const std::string game = "3*graph(\"" + graph + "\")+nim(2)+nim(2)";
  const std::string moves = member(run({"solve", game, "--json"}).out, "winning_moves");
  EXPECT_EQ(member(run({"grundy", game, "--json"}).out, "winning_moves"), moves);
  EXPECT_PRED2(contains, moves, R"(["s","s","y",2,2],["s","y","s",2,2])");
}

TEST(GrundyCommand, SaysWhenItEnumerates) {
  const Finished misere = run({"grundy", "2*nim(1)", "--misere"});
  EXPECT_PRED2(contains, misere.out, "enumerated");
  EXPECT_PRED2(contains, misere.out, "(1, 1) has the Grundy value 1");
  EXPECT_EQ(run({"grundy", "3*nim(1000000)", "--misere"}).status, 3);
}

}  // namespace
}  // namespace gamesum::testing
