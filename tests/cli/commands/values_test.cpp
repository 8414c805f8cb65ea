// Grundy values and remoteness, through the real executable.
#include <gtest/gtest.h>

#include <string>
#include <vector>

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
