// Splitting games hold only what their start reaches, and no command may hide that.
#include <gtest/gtest.h>

#include "tests/cli/commands/refusal.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

constexpr const char* dawsons_kayles = "0 0\n1 0\n2 1\n3 1\n4 2\n5 0\n6 3\n7 1\n8 1\n9 0\n10 3\n";

TEST(SingleHeaps, ACheckThatLacksSomeSaysSo) {
  const auto check = [](const std::string& game) {
    return run({"check", game, "--where", "len(x1) == 1", "--p-iff", "x1[0] == 0", "--json"});
  };
  EXPECT_PRED2(contains, check("octal(0.07,20)").err, "and so not '1'; all=true");
  const Finished all = check("octal(0.07,20,all=true)");
  EXPECT_EQ(member(all.out, "counterexamples"), "4");  // 1, 5, 9 and 15
  EXPECT_EQ(all.err, "");
  EXPECT_PRED2(contains, run({"export", "dawson(6)"}).err, "all=true");
  EXPECT_EQ(run({"export", "kayles(6)"}).err, "");
}

TEST(SingleHeaps, ATheoremOrAPictureThatLacksSomeSaysSo) {
  const Folder folder;
  const auto notices = [&](const std::string& game) {
    const std::string head = "gamesum-theorem: 1\nstatement: s\nfor: n = 2, 4\ngame: ";
    return run({"theorems",
                folder.write("t", head + game + "\np-iff: x1[0] < 2\nwhere: x1[0] < 3")})
        .err;
  };
  const std::string once = notices("octal(0.07,$n)");
  EXPECT_PRED2(contains, once, "all=true");
  EXPECT_EQ(once.find("all=true"), once.rfind("all=true"));
  EXPECT_EQ(notices("octal(0.07,$n,all=true)"), "");
  const auto plot = [&](const std::string& game) {
    return run({"plot", game, "-o", folder / "p.svg"});
  };
  EXPECT_PRED2(contains, plot("dawson(6)+nim(2)").err, "all=true");
  EXPECT_FALSE(contains(plot("dawson(6)").err, "all=true"));  // its sequence has every heap
}

TEST(SingleHeaps, ABfileHasConsecutiveIndicesOrIsRefused) {
  const auto bfile = [](const std::string& game, const std::string& where = "True") {
    return Words{"export", game, "--value", "grundy", "--format", "bfile", "--where", where};
  };
  EXPECT_EQ(run(bfile("octal(0.07,10,all=true)")).out, dawsons_kayles);
  EXPECT_EQ(run(bfile("nim(3)", "x1 > 1")).out, "2 2\n3 3\n");
  expect_refusal(bfile("octal(0.07,10)"), 2, "0 is followed by 2");
  expect_refusal(bfile("nim(3)", "x1 != 1"), 2, "consecutive");
}

TEST(SingleHeaps, GrundyWritesABfile) {
  const Folder folder;
  EXPECT_EQ(run({"grundy", "octal(0.07,10)", "--format", "bfile"}).out, dawsons_kayles);
  EXPECT_EQ(run({"grundy", "nim(2000)", "--misere", "-o", folder / "b.txt"}).status, 0);
  EXPECT_TRUE(folder.read("b.txt").starts_with("0 1\n1 0\n2 2\n"));
  EXPECT_TRUE(folder.read("b.txt").ends_with("\n2000 2000\n"));
  expect_refusal({"grundy", "2*nim(3)", "--format", "bfile"}, 2, "one heap");
  expect_refusal({"grundy", "nim(3)", "--format", "bfile", "--json"}, 2, "--json");
}

TEST(SingleHeaps, AtSaysWhatIsOutOfReach) {
  const Folder folder;
  expect_refusal({"solve", "octal(0.07,10)", "--at", "5"}, 2,
                 "not reachable from the start; all=true");
  expect_refusal({"solve", "octal(0.07,10)", "--at", "6 5"}, 2, "fewer tokens");
  EXPECT_FALSE(contains(run({"solve", "octal(0.07,10)", "--at", "five"}).err, "reachable"));
  ASSERT_EQ(run({"solve", "octal(0.07,10,all=true)", "--save", folder / "all"}).status, 0);
  EXPECT_PRED2(contains, run({"query", folder / "all", "--at", "5"}).out, "(5) is P");
  const std::string script =
      folder.write("g.lua", "return {start = 1, moves = function() return {} end}");
  ASSERT_EQ(run({"solve", script, "--save", folder / "own"}).status, 0);
  expect_refusal({"query", folder / "own", "--at", "2"}, 2, "not reachable from the start");
}

}  // namespace
}  // namespace gamesum::testing
