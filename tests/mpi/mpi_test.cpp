#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/long_run.hpp"

namespace gamesum::testing {
namespace {

const std::string mpi_program = program_path() + "-mpi";

Words joined(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

// The ranks run on this machine and talk through shared memory. Rank R leaves its process's id in
// the file `ids`/R. Open MPI never frees all its memory, so leaks are not looked for.
Words on_ranks(int ranks, const Folder& ids, const Words& arguments) {
  const std::string line = R"(ranks=$1; shift; ASAN_OPTIONS=detect_leaks=0 exec mpirun \
      --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader \
      --mca oob_tcp_if_include lo -n "$ranks" \
      bash -c 'echo $$ > "$0/$OMPI_COMM_WORLD_RANK"; exec "$@"' "$@")";
  return joined({"bash", "-c", line, "bash", std::to_string(ranks), ids.path(), mpi_program},
                arguments);
}

class Ranks : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(mpi_program)) GTEST_SKIP() << "gamesum-mpi was not built";
  }

  [[nodiscard]] Finished run_on(int ranks, const Words& arguments) const {
    return Process(on_ranks(ranks, ids, arguments), folder.path()).wait();
  }

  // Returns what the ranks said on standard error.
  std::string expect_as_one_process(int ranks, const Words& solve) const {
    const Finished alone = run(joined(solve, {"--json", "--save", "alone"}), folder.path());
    const Finished shared = run_on(ranks, joined(solve, {"--json", "--save", "t"}));
    EXPECT_EQ(alone.status, 0) << alone;
    EXPECT_EQ(answer_in(shared), answer_in(alone)) << solve[1] << " on " << ranks;
    EXPECT_TRUE(folder.read("t") == folder.read("alone")) << solve[1] << " on " << ranks;
    EXPECT_EQ(folder.names(), (Words{"alone", "t"}));
    return shared.err;
  }

  [[nodiscard]] Finished break_into(const Words& solve, std::string_view rank, int signal) const {
    Process job(on_ranks(3, ids, joined(solve, {"--save", "t", "--checkpoint-every", "1e-6"})),
                folder.path());
    if (wait_for_file(job, folder / "t.checkpoint")) kill(std::stoi(ids.read(rank)), signal);
    return job.wait();
  }

  Folder folder;
  Folder ids;
};

const Words long_solve{"solve", "2*nim(499)+subtract(4000,{1,3,4})", "--misere", "--at",
                       "5,9,3001"};

TEST_F(Ranks, GiveTheAnswerAndTheTableOfOneProcess) {
  for (const int ranks : {1, 2, 3}) {
    expect_as_one_process(ranks, {"solve", "3*nim(400)", "--pass", "--at", "300,200,100,1"});
  }
  expect_as_one_process(3, {"solve", "3*subtract(400,{1,3,300})", "--misere", "--threads", "2"});
  expect_as_one_process(3, {"solve", "kayles(16)+chomp(4,6)+subtract(513,{2,70})"});
  expect_as_one_process(2, {"solve", "kayles(30)+nim(1)"});
  expect_as_one_process(2, {"solve", "wythoff(9000,7000)"});
}

TEST_F(Ranks, ShareValues) {
  expect_as_one_process(
      3, {"solve", "3*nim(130)", "--pass", "--value", "remoteness", "--at", "99,7,5,1"});
  expect_as_one_process(2, {"solve", "wythoff(900,700)", "--misere", "--value", "grundy"});
}

TEST_F(Ranks, MayOutnumberTheSlabs) { expect_as_one_process(3, {"solve", "nim(3)+nim(5)"}); }

TEST_F(Ranks, DivideTheCoresThatTheyMayUse) {
  const int cores = std::stoi(member(run({"solve", "nim(3)", "--json"}).out, "threads"));
  EXPECT_EQ(member(run_on(2, {"solve", "nim(3)", "--json"}).out, "threads"),
            std::to_string(std::max(cores / 2, 1)));
}

TEST_F(Ranks, RefuseOnceAGameWithNoSweep) {
  const Finished refused = run_on(2, {"solve", "chomp(5,5)"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_PRED2(contains, refused.err, "cannot be shared among ranks");
  EXPECT_EQ(refused.err.find("cannot be shared"), refused.err.rfind("cannot be shared"));
}

TEST_F(Ranks, ResumeAfterOneOfThemDies) {
  EXPECT_NE(break_into(long_solve, "1", SIGKILL).status, 0);
  EXPECT_FALSE(std::filesystem::exists(folder / "t"));
  const Finished alone = run(joined(long_solve, {"--save", "t"}), folder.path());
  EXPECT_PRED2(contains, alone.err, "of a run on 3 ranks");
  EXPECT_PRED2(contains, expect_as_one_process(3, long_solve), "resuming from");
}

TEST_F(Ranks, ResumeFromTheRelease) {
  std::filesystem::copy(GAMESUM_SOURCE_DIR "/tests/cli/release", folder.path());
  const Finished resumed = run_on(2, {"solve", "3*subtract(300,{1,3,4})", "--json", "--save", "t",
                                      "--checkpoint", "ranks.checkpoint"});
  EXPECT_PRED2(contains, resumed.err, "resuming from ranks.checkpoint, at step 7 of 25");
  EXPECT_EQ(member(resumed.out, "p_positions"), "6837602");
  EXPECT_EQ(run({"verify", "t"}, folder.path()).status, 0);
}

TEST_F(Ranks, AllRecordTheirStateWhenOneIsAskedToStop) {
  const Finished stopped = break_into(long_solve, "2", SIGTERM);
  EXPECT_EQ(stopped.status, 130) << stopped;
  EXPECT_PRED2(contains, stopped.err, "the same command resumes it");
  EXPECT_PRED2(contains, expect_as_one_process(3, long_solve), "resuming from");
}

}  // namespace
}  // namespace gamesum::testing
