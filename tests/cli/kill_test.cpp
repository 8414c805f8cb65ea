#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/games.hpp"
#include "tests/support/long_run.hpp"

namespace gamesum::testing {
namespace {

// It has hundreds of steps, and these flags sync a checkpoint after each.
Words slow_solve(const Words& more) {
  Words command{program_path(), "solve", "2*nim(99)+subtract(40000,{1,3,4})", "--misere", "--json"};
  command.insert(command.end(), {"--at", "5,9,30001", "--checkpoint-every", "1e-6"});
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

Words quick_solve(const Words& more) {
  Words command = slow_solve({});
  command.resize(command.size() - 2);
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

class Killing : public ::testing::Test {
 protected:
  void SetUp() override {
    answer = answer_in(Process(quick_solve({"--save", "t"}), folder.path()).wait());
    whole = folder.read("t");
    folder.write("t", "earlier");
  }

  void expect_resumed(const Finished& last) const {
    EXPECT_PRED2(contains, last.err, "resuming from");
    EXPECT_EQ(answer_in(last), answer);
    EXPECT_EQ(folder.names(), Words{"t"});
  }

  Folder folder;
  Words answer;
  std::string whole;
};

TEST_F(Killing, AtRandomMomentsLosesNothing) {
  Random random(12);
  int resumed = 0;
  for (int kills = 0; kills < 40; ++kills) {
    Process solve(slow_solve({"--save", "t", "--threads", std::to_string(pick(random, 1, 3))}),
                  folder.path());
    if (kills % 4 == 3) std::ignore = wait_for_file(solve, folder / "t.checkpoint");
    std::this_thread::sleep_for(std::chrono::microseconds(pick(random, 0, 40'000)));
    solve.send(SIGKILL);
    const Finished killed = solve.wait();
    ASSERT_TRUE(killed.status == 128 + SIGKILL || answer_in(killed) == answer) << killed;
    ASSERT_TRUE(folder.read("t") == "earlier" || folder.read("t") == whole);
    resumed += contains(killed.err, "resuming from") ? 1 : 0;
  }
  EXPECT_EQ(answer_in(Process(quick_solve({"--save", "t"}), folder.path()).wait()), answer);
  EXPECT_TRUE(folder.read("t") == whole);
  EXPECT_GT(resumed, 0);
}

TEST_F(Killing, GentlyLeavesACheckpoint) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Process solve(slow_solve({"--checkpoint", "c"}), folder.path());
    ASSERT_TRUE(wait_for_file(solve, folder / "c"));
    solve.send(signal);
    const Finished stopped = solve.wait();
    EXPECT_EQ(stopped.status, 130) << stopped;
    EXPECT_PRED2(contains, stopped.err, "the same command resumes it");
    expect_resumed(Process(quick_solve({"--checkpoint", "c"}), folder.path()).wait());
  }
}

TEST_F(Killing, ASecondRunAtTheSameFileIsTurnedAway) {
  Process first(slow_solve({"--save", "t"}), folder.path());
  ASSERT_TRUE(wait_for_file(first, folder / "t.checkpoint"));
  first.send(SIGSTOP);
  const Finished second = run({"solve", "3*nim(9)", "--save", "t"}, folder.path());
  EXPECT_EQ(second.status, 2);
  EXPECT_PRED2(contains, second.err, "another run is using");
  first.send(SIGKILL);
  first.wait();
  EXPECT_EQ(answer_in(Process(quick_solve({"--save", "t"}), folder.path()).wait()), answer);
  EXPECT_TRUE(folder.read("t") == whole);
}

TEST(KillingValues, LosesNothing) {
  const Folder folder;
  for (const char* value : {"grundy", "remoteness"}) {
    const Words quick{program_path(), "solve",   "nim(99)+subtract(100000,{1,3,4})",
                      "--json",       "--value", value,
                      "--save",       "t"};
    const Words answer = answer_in(Process(quick, folder.path()).wait());
    const std::string whole = folder.read("t");
    folder.write("t", "earlier");
    Words slow = quick;
    slow.insert(slow.end(), {"--checkpoint-every", "1e-6"});
    Process solve(slow, folder.path());
    ASSERT_TRUE(wait_for_file(solve, folder / "t.checkpoint"));
    solve.send(SIGKILL);
    solve.wait();
    const Finished resumed = Process(quick, folder.path()).wait();
    EXPECT_PRED2(contains, resumed.err, "resuming from");
    EXPECT_EQ(answer_in(resumed), answer);
    EXPECT_TRUE(folder.read("t") == whole);
  }
}

TEST(Threads, ThatTheSystemRefusesEndTheRunWithStatus3) {
  if (shell("ulimit -v 400000; gamesum --version").status != 0) {
    GTEST_SKIP() << "a sanitizer needs the whole address space";
  }
  // Each thread's stack takes megabytes of the address space.
  const Finished refused =
      shell("ulimit -v 400000; gamesum solve '3*nim(2047)' --threads 1000 --memory 10G");
  EXPECT_EQ(refused.status, 3) << refused;
}

TEST(FullDisk, LeavesTheEarlierFileAndNothingElse) {
  const Folder folder;
  folder.write("t", "earlier");
  for (const std::string engine : {"sliced", "levels"}) {
    const Finished full =
        shell("ulimit -f 1; gamesum solve '6*nim(9)' --save t --engine " + engine, folder.path());
    EXPECT_EQ(full.status, 3) << full;
    EXPECT_EQ(folder.read("t"), "earlier");
    EXPECT_EQ(folder.names(), Words{"t"});
  }
}

}  // namespace
}  // namespace gamesum::testing
