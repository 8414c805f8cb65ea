#include <gtest/gtest.h>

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

TEST(Bench, TakesAGameWithMovesInSeveralTerms) {
  const Finished bench = run({"bench", "2*kayles(6)", "--compound", "continued", "--repeats", "1"});
  EXPECT_EQ(bench.status, 0) << bench;
  EXPECT_TRUE(contains(bench.out, "levels") && contains(bench.out, "sliced")) << bench;
}

TEST(Bench, RefusesABadGameBeforeItMeasuresAny) {
  const Finished bench = run({"bench", "3*nim(9999)", "nmi(3)"});
  EXPECT_EQ(bench.status, 2) << bench;
  EXPECT_EQ(bench.out, "");
}

}  // namespace
}  // namespace gamesum::testing
