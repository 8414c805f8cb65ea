// The parts of the program that are easier to reach from inside.
#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "base/memory/free_memory.hpp"
#include "cli/batch/job_line.hpp"
#include "cli/batch/loop.hpp"
#include "cli/framework/arguments.hpp"
#include "cli/manual/manual.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(FreeMemory, IsTheLeastOfTheMachineAndEveryCgroupAbove) {
  const Folder root;
  root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:   8000 kB\n");
  EXPECT_EQ(free_memory(root.path()), 8000 * 1024);

  root.write("proc/self/cgroup", "0::/jobs/mine\n");
  root.write("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  root.write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  root.write("sys/fs/cgroup/jobs/memory.stat", "file 3000\nanon 1000\n");
  EXPECT_EQ(free_memory(root.path()), 4000);
  root.write("sys/fs/cgroup/jobs/mine/memory.high", "3000\n");
  EXPECT_EQ(free_memory(root.path()), 3000);

  root.write("proc/self/cgroup", "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n");
  EXPECT_EQ(free_memory(root.path()), 2000);

  root.write("proc/self/status", "VmPeak: 9 kB\nVmSize: 1 kB\n");
  root.write("proc/self/limits", "Max address space  unlimited  unlimited  bytes\n");
  EXPECT_EQ(free_memory(root.path()), 2000);
  root.write("proc/self/limits", "Max processes 7 7\nMax address space  2024  unlimited  bytes\n");
  EXPECT_EQ(free_memory(root.path()), 1000);
}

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

TEST(Loop, GivesRangesListsAndSubsets) {
  const auto values = [](std::string_view text) {
    const cli::Loop loop(text);
    Words all;
    for (std::uint64_t index = 0; index < loop.size(); ++index) all.push_back(loop.at(index));
    return all;
  };
  EXPECT_EQ(values("n=-1..1, 7"), (Words{"-1", "0", "1", "7"}));
  EXPECT_EQ(values("S={1..3},powers(2),0.77"), (Words{"{1..3}", "powers(2)", "0.77"}));
  EXPECT_EQ(values("S=subsets(1..4,3)"), (Words{"{1,2,3}", "{1,2,4}", "{1,3,4}", "{2,3,4}"}));
  EXPECT_EQ(values("S=subsets({2,5,9},2)"), (Words{"{2,5}", "{2,9}", "{5,9}"}));
  EXPECT_EQ(cli::Loop("S=subsets(1..28,14)").size(), 40'116'600);
}

TEST(Commands, AreInTheReferenceWithAllTheirFlags) {
  std::ostringstream page;
  page << std::ifstream(GAMESUM_SOURCE_DIR "/docs/commands.md").rdbuf();
  for (const cli::Command& command : cli::all_commands()) {
    EXPECT_TRUE(contains(page.str(), "## " + std::string(command.name) + '\n')) << command.name;
    EXPECT_EQ(command.has_json, !command.columns.empty()) << command.name;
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

TEST(Manual, CompletesCommandsFlagsAndChoices) {
  const Folder folder;
  folder.write("completion", cli::bash_completion(cli::all_commands()));
  const auto completed = [&](const std::string& words) {
    return shell(". ./completion; COMP_WORDS=(gamesum " + words +
                     "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gamesum; echo ${COMPREPLY[*]}",
                 folder.path())
        .out;
  };
  EXPECT_EQ(completed("so"), "solve\n");
  EXPECT_EQ(completed("solve x --mi"), "--misere\n");
  EXPECT_EQ(completed("export x --value ''"), "outcome grundy remoteness\n");
  EXPECT_PRED2(contains, cli::man_page(cli::all_commands()), R"(\fB\&\-\-shard I/N\fR)");
}

}  // namespace
}  // namespace gamesum::testing
