// solve, number, info and games, and what all commands share.
#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/files/file.hpp"
#include "tests/cli/commands/refusal.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

std::string json_of(Words arguments, const std::filesystem::path& directory = ".") {
  arguments.emplace_back("--json");
  const Finished finished = run(arguments, directory);
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_EQ(finished.err, "");
  return finished.out;
}

TEST(Solve, GivesEveryKeyOfItsContract) {
  const std::string json =
      json_of({"solve", "nim(3) + NIM(5) + nim(7)", "--at", "1,2,3", "--at=(0, 0, 4)"});
  EXPECT_EQ(member(json, "game"), R"x("nim(3)+nim(5)+nim(7)")x");
  EXPECT_EQ(member(json, "play"), R"("normal")");
  EXPECT_EQ(member(json, "positions"), "192");
  EXPECT_EQ(member(json, "p_positions"), "24");
  EXPECT_EQ(member(json, "levels"), "16");
  EXPECT_EQ(member(json, "start"), "[3,5,7]");
  EXPECT_EQ(member(json, "outcome"), R"("N")");
  EXPECT_EQ(member(json, "winning_moves"), "[[2,5,7],[3,4,7],[3,5,6]]");
  EXPECT_EQ(member(json, "at/0"), R"({"position":[1,2,3],"outcome":"P","winning_moves":[]})");
  EXPECT_EQ(member(json, "at/1/winning_moves"), "[[0,0,0]]");
  EXPECT_NE(member(json, "engine"), R"("auto")");
  EXPECT_GE(std::stoi(member(json, "threads")), 1);
  EXPECT_GT(std::stod(member(json, "seconds")), 0);
  EXPECT_GT(std::stoull(member(json, "peak_bytes")), 1'000'000);
}

TEST(Solve, TakesTheRulesOfPlayBeforeOrAfterTheGame) {
  EXPECT_EQ(member(json_of({"solve", "--misere", "2*nim(1)"}), "outcome"), R"("N")");
  EXPECT_EQ(member(json_of({"solve", "--pass", "nim(1)"}), "winning_moves"), "[[0,1]]");
  EXPECT_EQ(member(json_of({"solve", "subtract(1,{2})", "--pass=nonzero"}), "winning_moves"),
            "[[1,0]]");
  EXPECT_EQ(member(json_of({"solve", "3*nim(1)", "--compound", "moore:2"}), "outcome"), R"("P")");
}

TEST(Solve, KeepsNamesAsText) {
  const Folder folder;
  folder.write("g.csv", "from,to\n\"a,\"\"b\"\"\",7\n7,end\n");
  const std::string json =
      json_of({"solve", "g.csv", "--at", R"("a,""b""")", "--at", "7"}, folder.path());
  EXPECT_EQ(member(json, "at/0/position"), R"(["a,\"b\""])");
  EXPECT_EQ(member(json, "at/1/position"), R"(["7"])");
}

TEST(Solve, SavesATableThatInfoAndExportRead) {
  const Folder folder;
  const std::string table = folder / "t.gst";
  const std::string solved = json_of({"solve", "wythoff(70,65)", "--misere", "--save", table});
  const std::string stored = json_of({"info", table, "--check"});
  for (const char* key : {"game", "play", "positions", "p_positions"}) {
    EXPECT_EQ(member(stored, key), member(solved, key));
  }
  EXPECT_LE(std::stoull(member(stored, "file_bytes")),
            std::stoull(member(json_of({"info", "wythoff(70,65)", "--misere"}), "disk_bytes")));
  EXPECT_EQ(run({"export", table}).out, run({"export", "wythoff(70,65)", "--misere"}).out);
  expect_refusal({"export", table, "--pass"}, 2, "other rules of play (misere)");
  expect_refusal({"export", table, "-o", table}, 2, "cannot be the output too");
  expect_refusal({"solve", table}, 2, "is a stored table");
  expect_refusal({"info", folder.write("other.gst", "a -> b\n")}, 2, "table");
  const std::string graph = folder.write("g.txt", "a -> b\n");
  expect_refusal({"solve", graph, "--save", graph}, 2, "cannot be the output too");
  expect_refusal({"export", "nim(1)+graph('" + graph + "')", "-o", graph}, 2, "the output too");
  const std::string script = folder.write("r.lua", "return {start = 0, moves = function() end}");
  expect_refusal({"solve", "rules('" + script + "', n=1)", "--save", script}, 2, "the output too");
}

TEST(Number, GivesLevelsAndNumbers) {
  const std::string json = json_of({"number", "nim(1)+nim(2)"});
  EXPECT_EQ(member(json, "acyclic"), "true");
  EXPECT_EQ(member(json, "levels"), "4");
  EXPECT_EQ(member(json, "level_sizes"), "[1,2,2,1]");
  EXPECT_EQ(run({"number", "nim(1)+nim(2)", "--list"}).out,
            "x1,x2,number,level\n1,2,1,3\n0,2,2,2\n1,1,3,2\n0,1,4,1\n1,0,5,1\n0,0,6,0\n");
  EXPECT_EQ(member(json_of({"number", "4*nim(9999)"}), "level_sizes/2"), "10");
}

TEST(Number, TakesALongHeapInLittleMemory) {
  const std::string command = "gamesum number 'nim(1)+nim(1000000000000)' --memory 20M";
  const std::string table = shell(command).out;
  EXPECT_PRED2(contains, table, "1,000,000,000,002; the widest is level 1, with 2 positions");
  EXPECT_PRED2(contains, table, "2  2,000,000,000,000 to 2,000,000,000,001\n");
  EXPECT_EQ(shell(command + " --list | head -2").out,
            "x1,x2,number,level\n1,1000000000000,1,1000000000001\n");
}

TEST(Number, ShowsACycleThatOtherCommandsRefuse) {
  const Folder folder;
  const std::string graph = folder.write("loop.txt", "s -> a\na -> b\nb -> a\n");
  const Finished finished = run({"number", graph, "--json"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(member(finished.out, "acyclic"), "false");
  const std::string cycle = member(finished.out, "cycle");
  EXPECT_TRUE(cycle == R"(["a","b"])" || cycle == R"(["b","a"])") << cycle;
  expect_refusal({"number", graph, "--list"}, 1, "cycle");
  expect_refusal({"solve", graph}, 2, "cycle");
}

TEST(Info, SaysWhatDoesNotFitWithoutFailing) {
  const Words game{"3*nim(9999)", "--engine", "reference", "--memory", "1G"};
  Words info{"info"};
  info.insert(info.end(), game.begin(), game.end());
  const std::string json = json_of(info);
  EXPECT_EQ(member(json, "positions"), "1000000000000");
  EXPECT_EQ(member(json, "fits"), "false");
  EXPECT_NEAR(std::stod(member(json, "memory_bytes")), 125e9, 1e8);
  info[0] = "solve";
  expect_refusal(info, 3, "125 GB");
}

TEST(Games, ListsEachFamilyWithAnExample) {
  EXPECT_EQ(member(json_of({"games"}), "games/0/name"), R"("nim")");
  EXPECT_PRED2(contains, run({"games"}).out, "Example: chomp(");
}

TEST(Program, HelpsAndGivesItsVersion) {
  EXPECT_TRUE(run({"--version"}).out.starts_with("gamesum 1."));
  EXPECT_PRED2(contains, run({"--help"}).out, "Examples:\n  gamesum ");
  const Finished help = run({"solve", "--help"});
  EXPECT_EQ(help.status, 0);
  EXPECT_PRED2(contains, help.out, "--pass[=nonzero]");
  EXPECT_EQ(run({"help", "solve"}).out, help.out);
}

TEST(Program, NamesTheMistakeInACommandLine) {
  expect_refusal({}, 2, "Usage:");
  expect_refusal({"slove", "nim(3)"}, 2, "'solve'");
  expect_refusal({"solve"}, 2, "needs a GAME");
  expect_refusal({"solve", "nim(3)", "nim(4)"}, 2, "did not expect 'nim(4)'");
  expect_refusal({"solve", "nim(3)", "--misre"}, 2, "'--misere'");
  expect_refusal({"batch", "--for", "n=1", "solve", "nim($n)", "--misere"}, 2, "after --");
  expect_refusal({"solve", "nim(3)", "--misere=no"}, 2, "takes no value");
  expect_refusal({"solve", "nim(3)", "--pass", "nonzero"}, 2, "--pass=nonzero");
  expect_refusal({"solve", "nim(3)", "--pass=always"}, 2, "not 'always'");
  expect_refusal({"solve", "nim(3)", "--threads"}, 2, "--threads needs a value");
  expect_refusal({"solve", "nim(3)", "--save", "--json"}, 2, "--save needs a value");
  expect_refusal({"solve", "nim(3)", "--save", ""}, 2, "--save needs a value");
  expect_refusal({"solve", "nim(3)", "--threads", "0"}, 2, "from 1");
  expect_refusal({"solve", "nim(3)", "--threads=1", "--threads=2"}, 2, "more than once");
  expect_refusal({"solve", "nim(3)", "--engine", "fast"}, 2, "sliced");
  expect_refusal({"solve", "nim(3)", "--at", "4", "--json"}, 2, "--at 4");
  for (const char* size : {"lots", "-1G", "1X", "nan", "1,5G"}) {
    expect_refusal({"solve", "nim(3)", "--memory", size}, 2, "500M or 2G");
  }
}

TEST(Program, RefusesWhatCannotFit) {
  expect_refusal({"solve", "9*nim(999)", "--json"}, 3, "64-bit");
  expect_refusal({"solve", "subtract(1000000000000,{1..10000001})"}, 3, "limit is 10,000,000");
  expect_refusal({"solve", "nim(3)", "--memory", "1.5 MB"}, 3, "1.5 MB is available");
  expect_refusal({"number", "nim(1000000000000)", "--json", "--memory", "1g"}, 3, "TB");
}

TEST(Program, StopsOnCtrlCAndLeavesNoFile) {
  const Folder folder;
  Process process({program_path(), "export", "nim(100000000)", "--value", "grundy", "-o", "v.csv"},
                  folder.path());
  process.wait_until_it_handles(SIGINT);
  process.send(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
  EXPECT_EQ(folder.names(), Words{});
}

TEST(Program, ShowsTheTimeLeftWithinATerminalsWidth) {
  const File terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), "a terminal");
  ASSERT_EQ(unlockpt(terminal.descriptor()), 0);
  Process process({"bash", "-c",
                   R"(exec 2> "$1"; stty cols 40 <&2; exec "$0" solve '3*nim(8191)' --threads 1)",
                   program_path(), ptsname(terminal.descriptor())});
  std::string shown;
  for (char letter = 0;
       !shown.ends_with(" left") && read(terminal.descriptor(), &letter, 1) == 1;) {
    shown += letter;
  }
  EXPECT_PRED2(contains, shown, "\rsolving [");
  EXPECT_LE(shown.size() - shown.rfind('\r'), 40U) << shown;
  process.send(SIGINT);
  EXPECT_EQ(process.wait().status, 130);
}

TEST(Program, EndsQuietlyOnAClosedPipe) {
  const Finished finished = shell("gamesum number '3*nim(1023)' --list | head -2");
  EXPECT_EQ(finished.out, "x1,x2,x3,number,level\n1023,1023,1023,1,3069\n");
  EXPECT_EQ(finished.err, "");
}

TEST(Program, ReportsAFailedWrite) {
  const Finished finished = shell("gamesum solve 'nim(3)' > /dev/full");
  EXPECT_EQ(finished.status, 3);
  EXPECT_PRED2(contains, finished.err, "standard output");
}

}  // namespace
}  // namespace gamesum::testing
