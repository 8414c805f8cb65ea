// Release 1.0 wrote the result files in data/, with the commands below. Those named "cut" end in
// the middle of a line, as after a kill.
#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

class ReleasedResults : public ::testing::TestWithParam<std::tuple<std::string, std::string>> {
 protected:
  ReleasedResults() {
    std::filesystem::copy(GAMESUM_SOURCE_DIR "/tests/cli/batch/data", folder.path());
  }

  [[nodiscard]] Finished resume(const std::string& file) const {
    const std::string jobs =
        stem == "jobs" ? "jobs.txt"
                       : "--for 'S=subsets(1..3,2)' --for n=5,6 -- info 'subtract($n,$S)'";
    return shell("gamesum batch -o " + file + ' ' + jobs, folder.path());
  }

  Folder folder;
  std::string stem = std::get<0>(GetParam());
  std::string ending = std::get<1>(GetParam());
  int status = stem == "jobs" ? 1 : 0;
};

TEST_P(ReleasedResults, AreLeftAsTheyAreIfWhole) {
  const std::string before = folder.read(stem + ending);
  const Finished finished = resume(stem + ending);
  EXPECT_EQ(finished.status, status) << finished;
  EXPECT_PRED2(contains, finished.err, ": 0 run");
  EXPECT_EQ(contains(finished.err, "1 skipped job may be stale"), stem == "jobs");
  EXPECT_EQ(folder.read(stem + ending), before);
}

TEST_P(ReleasedResults, GoOnWhereTheyWereCut) {
  const std::string name = stem + "-cut" + ending;
  const std::string before = folder.read(name);
  const Finished finished = resume(name);
  EXPECT_EQ(finished.status, status) << finished;
  EXPECT_PRED2(contains, finished.err, ending == ".csv" ? " 3 skipped" : " 4 skipped");
  EXPECT_TRUE(folder.read(name).starts_with(before));
  EXPECT_EQ(lines_of(folder.read(name)).size(), lines_of(folder.read(stem + ending)).size());
  EXPECT_PRED2(contains, resume(name).err, ": 0 run");
}

INSTANTIATE_TEST_SUITE_P(Batch, ReleasedResults,
                         ::testing::Combine(::testing::Values("jobs", "sweep"),
                                            ::testing::Values(".jsonl", ".csv")));

}  // namespace
}  // namespace gamesum::testing
