#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(Manual, CompletesCommandsFlagsAndChoices) {
  const auto build = std::filesystem::path(program_path()).parent_path();
  const auto completed = [&](const std::string& words) {
    return shell(". ./gamesum.bash; COMP_WORDS=(gamesum " + words +
                     "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gamesum; echo ${COMPREPLY[*]}",
                 build)
        .out;
  };
  EXPECT_EQ(completed("so"), "solve\n");
  EXPECT_EQ(completed("solve x --mi"), "--misere\n");
  EXPECT_EQ(completed("export x --value ''"), "outcome grundy remoteness\n");
  EXPECT_PRED2(contains, shell("cat gamesum.1", build).out, R"(\fB\&\-\-shard I/N\fR)");
}

}  // namespace
}  // namespace gamesum::testing
