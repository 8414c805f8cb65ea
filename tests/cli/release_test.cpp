// The files in release/ were written by gamesum at 7aa9e2b, and are never remade: what users have
// stored must outlive any change. The counts here are those that it printed.
#include <gtest/gtest.h>

#include "tests/support/long_run.hpp"

namespace gamesum::testing {
namespace {

struct Stored {
  std::string name;
  std::string game;  // with its flags, for a shell
  std::string p_positions;
};

class Release : public ::testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::copy(GAMESUM_SOURCE_DIR "/tests/cli/release", folder.path());
  }

  [[nodiscard]] Finished gamesum(const std::string& words) const {
    return shell("gamesum " + words, folder.path());
  }

  Words expect_resumed(const Stored& run, const std::string& flags) const {
    const Finished resumed =
        gamesum("solve --json " + run.game + flags + " --checkpoint " + run.name + ".checkpoint");
    EXPECT_PRED2(contains, resumed.err, "resuming from") << run.name;
    EXPECT_EQ(member(resumed.out, "p_positions"), run.p_positions) << run.name;
    return answer_in(resumed);
  }

  Folder folder;
};

TEST_F(Release, TablesOpenWhole) {
  for (const Stored& table : std::vector<Stored>{
           {"heaps", "'nim(65)+subtract(513,{1,3,4})+allbut(9,{2})' --misere --pass", "10280"},
           {"box", "'wythoff(70,130)+vectors([5,6],{[1,-1],[0,1]})'", "2982"},
           {"compound", "'4*nim(12)' --compound moore:2", "241"},
           {"boards", "'chomp(4,6)+kayles(9)+lasker(4)'", "10412"},
           {"chomp", "'chomp(3,40)'", "320"},
           {"listed", R"('2*graph("maze.txt")+rules("halve.lua", n=20)')", "22640"},
           {"continued", "'3*nim(9)' --compound continued", "1"}}) {
    const std::string file = table.name + ".gst";
    EXPECT_EQ(member(gamesum("info --check --json " + file).out, "p_positions"), table.p_positions);
    const Finished stored = gamesum("export --format csv " + file);
    EXPECT_EQ(stored.status, 0) << stored.err;
    EXPECT_TRUE(stored.out == gamesum("export --format csv " + table.game).out) << file;
  }
}

TEST_F(Release, CheckpointsResume) {
  for (const Stored& run :
       std::vector<Stored>{{"nim", "'3*nim(520)' --misere --at 500,20,3", "262387"},
                           {"lanes", "'8*nim(7)'", "2097152"},
                           {"moore", "'4*nim(50)' --compound moore:2", "5793"},
                           {"steep", "'4*subtract(100,{1,2})' --misere", "26983217"}}) {
    EXPECT_EQ(expect_resumed(run, " --threads 3"), answer_in(gamesum("solve --json " + run.game)));
  }
}

TEST_F(Release, CheckpointsResumeAndFinishTheirTables) {
  for (const Stored& run :
       std::vector<Stored>{{"sheets", "'4*nim(63)'", "262144"},
                           {"wythoff", "'wythoff(7000,5000)'", "4585"},
                           {"pass", "'2*subtract(6000,{1,3,4})' --pass", "19838698"},
                           {"graph", R"('graph("maze.txt")+2*subtract(600,{2,5})')", "6898944"}}) {
    EXPECT_EQ(expect_resumed(run, " --save t.gst"), answer_in(gamesum("solve --json " + run.game)));
    const Finished verified = gamesum("verify t.gst");
    EXPECT_EQ(verified.status, 0) << verified;
  }
}

}  // namespace
}  // namespace gamesum::testing
