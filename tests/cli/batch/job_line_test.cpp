#include "cli/batch/job_line.hpp"

#include <gtest/gtest.h>

#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(JobLine, SplitsAsAShellDoesButKeepsAGameWhole) {
  EXPECT_EQ(cli::split_job(R"(a 'b c' "d \"e\"" f\ g '' h#i # j)"),
            (Words{"a", "b c", "d \"e\"", "f g", "", "h#i"}));
  EXPECT_EQ(cli::split_job(R"(solve 2 * graph("a) b", start="c") + nim(3) --misere)"),
            (Words{"solve", R"(2 * graph("a) b", start="c") + nim(3))", "--misere"}));
}

TEST(JobLine, DropsTheProgramsNameHoweverItIsReached) {
  for (const std::string program : {"", "$ gamesum ", "./build/gamesum\t", "scripts/run "}) {
    EXPECT_EQ(cli::job_on_line(program + "solve nim(3)"), "solve nim(3)");
  }
}

TEST(JobLine, AnyWordsComeBackFromTheirLine) {
  constexpr std::string_view letters = "a +*()[{}'\"\\#\t\n";
  Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    Words words(pick(random, 1, 3));
    for (std::string& word : words) {
      word.resize(pick(random, 0, 4));
      for (char& letter : word) letter = letters[pick(random, 0, letters.size() - 1)];
    }
    ASSERT_EQ(cli::split_job(cli::join_job(words)), words) << cli::join_job(words);
  }
}

}  // namespace
}  // namespace gamesum::testing
