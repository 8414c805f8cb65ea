#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "cli/batch/job_line.hpp"
#include "cli/framework/arguments.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(Commands, AreInTheReferenceWithAllTheirFlags) {
  std::ostringstream page;
  page << std::ifstream(GAMESUM_SOURCE_DIR "/docs/commands.md").rdbuf();
  for (const cli::Command& command : cli::all_commands()) {
    EXPECT_TRUE(contains(page.str(), "## " + std::string(command.name) + '\n')) << command.name;
    EXPECT_EQ(command.has_json, command.columns.size() + command.added_columns.size() > 0)
        << command.name;
    for (const cli::FlagGroup& group : command.flag_groups()) {
      for (const cli::Flag& flag : group.flags) {
        EXPECT_TRUE(contains(page.str(), flag.name)) << command.name << ' ' << flag.name;
      }
    }
  }
}

TEST(Commands, TakeTheirOwnExamples) {
  for (const cli::Command& command : cli::all_commands()) {
    EXPECT_FALSE(command.examples.empty()) << command.name;
    for (const cli::Example& example : command.examples) {
      const Words words = cli::split_job(example.arguments);
      EXPECT_EQ(words[0], command.name);
      EXPECT_NO_THROW(cli::Arguments(command, std::span(words).subspan(1))) << example.arguments;
    }
  }
}

}  // namespace
}  // namespace gamesum::testing
