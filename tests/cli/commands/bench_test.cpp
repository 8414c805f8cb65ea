#include <gtest/gtest.h>

#include "lab/scaling/smaller_game.hpp"
#include "lab/scaling/timing.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(Bench, MeasuresEveryExperimentAndWritesItsFiles) {
  const Folder folder;
  const Finished bench = run({"bench", "3*nim(139)", "--threads", "2", "--repeats", "1",
                              "--reference-seconds", "0.001", "--json", "-o", folder / "out"});
  ASSERT_EQ(bench.status, 0) << bench;
  EXPECT_EQ(member(bench.out, "agree"), "true");
  EXPECT_EQ(folder.read("out/bench.json"), bench.out);

  const Words expected{
      "strong,sliced,1,2744000,", "strong,sliced,2,2744000,", "weak,sliced,1,13",
      "weak,sliced,2,2744000,",   "size,sliced,2,1000000,",   "size,sliced,2,2744000,",
      "engines,reference,1,",     "engines,levels,1,",        "engines,levels,2,",
      "engines,sliced,1,",        "engines,sliced,2,"};
  const Words rows = lines_of(folder.read("out/bench.csv"));
  ASSERT_EQ(rows.size(), expected.size() + 1);
  for (std::size_t row = 0; row < expected.size(); ++row) {
    EXPECT_TRUE(rows[row + 1].starts_with("3*nim(139),normal," + expected[row])) << rows[row + 1];
  }
  for (const std::string chart : {"strong", "weak", "size", "engines"}) {
    EXPECT_TRUE(contains(folder.read("out/" + chart + ".svg"), "3*nim(139), normal")) << chart;
  }
}

TEST(Bench, TakesAGameThatOnlyLevelsCanSolve) {
  const Finished bench = run({"bench", "2*kayles(6)", "--compound", "continued", "--repeats", "1"});
  EXPECT_EQ(bench.status, 0) << bench;
  EXPECT_TRUE(contains(bench.out, "levels") && !contains(bench.out, "sliced")) << bench;
}

TEST(Bench, RefusesABadGameBeforeItMeasuresAny) {
  const Finished bench = run({"bench", "3*nim(9999)", "nmi(3)"});
  EXPECT_EQ(bench.status, 2) << bench;
  EXPECT_EQ(bench.out, "");
}

TEST(Fingerprint, TellsTablesApartThatHaveTheSameCount) {
  const auto fingerprint = [](bool misere, EngineId engine) {
    const Product game({nim(7), nim(7)}, {.misere = misere});
    return scaling::time_solves(game, engine, {}, 1).fingerprint;
  };
  EXPECT_EQ(fingerprint(false, EngineId::sliced), fingerprint(false, EngineId::reference));
  EXPECT_NE(fingerprint(false, EngineId::sliced), fingerprint(true, EngineId::sliced));
}

TEST(SmallerGame, HasAboutThePositionsAskedFor) {
  Random random(1);
  const Product game({nim(999), random_digraph(random, 500, 3), nim(1)},
                     {.pass = Pass::unless_sink});
  for (const std::uint64_t positions : {5'000, 100'000, 1'500'000}) {
    const auto size = static_cast<double>(scaling::smaller_game(game, positions).size());
    EXPECT_NEAR(size / static_cast<double>(positions), 1, 0.05);
  }
  EXPECT_EQ(scaling::smaller_game(game, 5'000'000).size(), game.size());
}

}  // namespace
}  // namespace gamesum::testing
