#include <gtest/gtest.h>

#include "cli/batch/jobs.hpp"
#include "gamesum/error.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(Sweep, GivesRangesListsAndSubsets) {
  const auto sweep = [](const std::string& loop) {
    return cli::make_sweep(Words{loop}, Words{"games"});
  };
  const auto values = [&](const std::string& loop) {
    const cli::Jobs jobs = sweep(loop);
    Words all;
    for (std::uint64_t index = 0; index < jobs.size; ++index)
      all.push_back(jobs.at(index).values.at(0));
    return all;
  };
  EXPECT_EQ(values("n=-1..1, 7"), (Words{"-1", "0", "1", "7"}));
  EXPECT_EQ(values("S={1..3},powers(2),0.77"), (Words{"{1..3}", "powers(2)", "0.77"}));
  EXPECT_EQ(values("S=subsets(1..4,3)"), (Words{"{1,2,3}", "{1,2,4}", "{1,3,4}", "{2,3,4}"}));
  EXPECT_EQ(values("S=subsets({2,5,9},2)"), (Words{"{2,5}", "{2,9}", "{5,9}"}));
  EXPECT_EQ(sweep("S=subsets(1..28,14)").size, 40'116'600);
  EXPECT_EQ(values("n=9223372036854775806..9223372036854775807").back(), "9223372036854775807");
  EXPECT_THROW(sweep("n=-9223372036854775808..9223372036854775807"), BadInput);
}

}  // namespace
}  // namespace gamesum::testing
