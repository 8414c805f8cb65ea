#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

Words members_of_lines(std::string_view text, const std::string& key) {
  Words members;
  for (const std::string& line : lines_of(text)) members.push_back(member(line, key));
  return members;
}

TEST(Batch, RecordsAFailedJobAndGoesOn) {
  const Folder folder;
  const Finished finished = run({"batch", folder.write("jobs.txt", R"(# a study
solve 'nim(3)'   # who wins?
solve nom(3)

solve 9*nim(999)
export nim(3)
solve 'nim(3)
number nim(1) + nim(1) --json
)")});
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(members_of_lines(finished.out, "status"), (Words{"0", "2", "3", "2", "2", "0"}));
  const Words lines = lines_of(finished.out);
  EXPECT_EQ(member(lines[0], "job"), R"("solve 'nim(3)'")");
  EXPECT_PRED2(contains, member(lines[1], "error"), "'nim'");
  EXPECT_EQ(member(lines[5], "result/level_sizes"), "[1,2,1]");
}

TEST(Batch, ReadsAJobFileHoweverItWasSaved) {
  const Folder folder;
  const std::string plain = "number 'subtract(5,{1,2})' --misere\n";
  std::string utf16 = "\xFF\xFE";
  for (const char letter : plain) utf16 += {letter, '\0'};
  const std::string expected = run({"batch", folder.write("jobs", plain)}).out;
  EXPECT_EQ(member(expected, "status"), "0");
  for (const std::string& saved : Words{
           utf16, "\xEF\xBB\xBFnumber 'subtract(5,{1,2})' --misere \r\n\r\n",
           "\"number 'subtract(5,{1,2})' --misere\",,\n,,\n", "number ‘subtract(5,{1,2})’ –misere",
           "gamesum number 'subtract(5,{1,2})' \\\n    --misere\n"}) {
    EXPECT_EQ(run({"batch", folder.write("jobs", saved)}).out, expected) << saved;
  }
  EXPECT_EQ(shell("gamesum batch - < jobs", folder.path()).out, expected);
}

TEST(Batch, SweepsInOrderOnAnyNumberOfThreads) {
  const Finished finished = run({"batch", "--threads", "4", "--for", "a=0..19", "--for", "b=3,1..2",
                                 "--", "solve", "nim($a) + nim(${b})"});
  EXPECT_EQ(finished.status, 0) << finished;
  Words starts;
  for (int a = 0; a < 20; ++a) {
    for (const char* b : {"3", "1", "2"}) starts.push_back("[" + std::to_string(a) + "," + b + "]");
  }
  EXPECT_EQ(members_of_lines(finished.out, "result/start"), starts);
  EXPECT_EQ(members_of_lines(finished.out, "result/threads"), Words(60, "1"));
  EXPECT_EQ(member(lines_of(finished.out)[3], "for"), R"({"a":1,"b":3})");
}

TEST(Batch, GivesALargeJobAllThatItHas) {
  const Folder folder;
  folder.write("jobs", "info nim(3)\ninfo 3*nim(1023)\ninfo nim(4)\ninfo nim(5) --threads 2\n");
  EXPECT_EQ(
      members_of_lines(run({"batch", folder / "jobs", "--threads", "3"}).out, "result/threads"),
      (Words{"1", "3", "1", "2"}));
  // Its 400,000 level sizes need more than a quarter of the memory.
  folder.write("jobs", "number nim(399999)\nnumber nim(399999) --memory 12M\n");
  const Finished finished = run({"batch", folder / "jobs", "--threads", "4", "--memory", "30M"});
  EXPECT_EQ(members_of_lines(finished.out, "status"), (Words{"0", "3"}));
}

TEST(Batch, LetsAJobReadWhatAnEarlierOneSaved) {
  const Folder folder;
  folder.write("jobs", "solve 2*nim(99) --save t.gst\ninfo t.gst\n");
  const Finished finished = run({"batch", "jobs", "--threads", "2"}, folder.path());
  EXPECT_EQ(members_of_lines(finished.out, "result/p_positions"), Words(2, "100"));
}

TEST(Batch, WritesAFlatTable) {
  EXPECT_EQ(run({"batch", "--for", "levels=1,x", "--format", "csv", "--", "number", "nim($levels)"})
                .out.substr(0, 154),
            "job,status,for.levels,acyclic,game,play,positions,levels,level_sizes,cycle,error\n"
            "number nim(1),0,1,true,nim(1),normal,2,2,\"[1,1]\",,\n"
            "number nim(x),2,x,,,,,");
}

TEST(Batch, ResumesToTheSameBytesFromAnyCut) {
  const Folder folder;
  folder.write("jobs", "number subtract(2,{1,2})\nnumber nom(1)\nnumber subtract(2,{1,2})\n");
  for (const std::string name : {"out.jsonl", "out.csv"}) {
    EXPECT_EQ(run({"batch", "jobs", "-o", name}, folder.path()).status, 1);
    const std::string whole = folder.read(name);
    for (std::size_t cut = whole.size();; cut -= std::min<std::size_t>(cut, 1 + cut % 37)) {
      folder.write(name, whole.substr(0, cut));
      EXPECT_EQ(run({"batch", "jobs", "-o", name}, folder.path()).status, 1);
      ASSERT_EQ(folder.read(name), whole) << cut;
      if (cut == 0) break;
    }
  }
}

TEST(Batch, SkipsFinishedJobs) {
  const Folder folder;
  const std::string earlier = "{\"job\":\"solve nim(2)\",\"status\":0,\"result\":{}}\n";
  const std::string out = folder.write("out.jsonl", earlier);
  const Finished finished = run({"batch", "--for", "n=2,3", "-o", out, "--", "solve", "nim($n)"});
  EXPECT_PRED2(contains, finished.err, "1 run, 1 skipped");
  EXPECT_TRUE(folder.read("out.jsonl").starts_with(earlier));
  EXPECT_EQ(lines_of(folder.read("out.jsonl")).size(), 2);
}

TEST(Batch, RunsAJobAgainWhoseLineWasDeletedInAnEditor) {
  const Folder folder;
  const std::string batch = "gamesum batch --for n=1..3 -o out.csv -- number 'nim($n)'";
  const Finished finished =
      shell(batch + R"(; sed -i '3s/.*//; s/$/\r/' out.csv; )" + batch, folder.path());
  EXPECT_PRED2(contains, finished.err, "1 run, 2 skipped");
  EXPECT_TRUE(lines_of(folder.read("out.csv")).back().starts_with("number nim(2),0,"));
}

TEST(Batch, LeavesAFileOfAnotherKindAlone) {
  const Folder folder;
  const std::string jobs = folder.write("jobs", "games");
  for (const std::string text : {"notes", "notes\n", "{\"job\":\ntwo lines\n", "\nnotes\n",
                                 "{\"job\":\"games\",\"status\":0,\"version\":2}\n"}) {
    for (const std::string name : {"out.jsonl", "out.csv"}) {
      EXPECT_EQ(run({"batch", jobs, "-o", folder.write(name, text)}).status, 2);
      EXPECT_EQ(folder.read(name), text);
    }
  }
  EXPECT_PRED2(contains,
               shell("flock new.jsonl gamesum batch jobs -o new.jsonl", folder.path()).err,
               "another batch");
}

TEST(Batch, ShardsCoverEveryJobOnce) {
  const auto shard = [](const std::string& which) {
    return members_of_lines(
        run({"batch", "--for", "n=1..7", "--shard", which, "--", "info", "nim($n)"}).out, "for/n");
  };
  EXPECT_EQ(shard("1/3"), (Words{"1", "4", "7"}));
  EXPECT_EQ(shard("2/3"), (Words{"2", "5"}));
  EXPECT_EQ(shard("3/3"), (Words{"3", "6"}));
  EXPECT_EQ(shard("0/3"), shard("3/3"));
  EXPECT_EQ(shard("9/9"), Words{});
}

TEST(Batch, RefusesABadSweepBeforeAnyJob) {
  for (const char* rest :
       {"--for n -- games", "--for n=5..1 -- games", "--for n=1..x -- games",
        "--for n=1,,2 -- games", "--for n=1 --for n=2 -- games", "--for n=1 -- solve 'nim($m)'",
        "--for n=1 -- export x", "--for a=1..99999 --for b=1..99999 -- games",
        "--for 'S=subsets(1..99,50)' -- games", "--for 'S=subsets(1..3,4)' -- games",
        "--for n=1 --shard 4/3 -- games", "--for n=1 -- solve 'nim(${m+1})'",
        "--for n=1 -- solve 'nim(${x1})'", "--for n=1 -- solve 'nim(${n+})'",
        "--for n=1 -- solve 'nim(${n)'", "--for n=a -- solve 'nim(${n+1})'",
        "--for n=1 --keys outcom -- solve 'nim($n)'",
        "--for n=1 --keys period.perio -- grundy 'nim($n)'", "missing.txt"}) {
    const Finished finished = shell(std::string("gamesum batch ") + rest);
    EXPECT_EQ(finished.status, 2) << rest << finished;
    EXPECT_EQ(finished.out, "");
  }
}

TEST(Batch, LetsJobsUseOneCheckpointInTurn) {
  const Folder folder;
  const Finished finished =
      shell("gamesum batch --for n=60..79 -- solve '3*nim($n)' --checkpoint state", folder.path());
  EXPECT_EQ(finished.status, 0) << finished;
}

TEST(Batch, DoesArithmeticOnItsVariables) {
  const Finished finished = run({"batch", "--for", "a=0..2", "--for", "b=6", "--", "solve",
                                 "${a-1 if a else 0}*nim(${2*a+1}) + nim(${b//a})"});
  EXPECT_EQ(finished.status, 1);
  const Words lines = lines_of(finished.out);
  ASSERT_EQ(lines.size(), 3);
  EXPECT_EQ(member(lines[0], "error"), R"("division by zero\n  b//a\n   ^")");
  EXPECT_EQ(member(lines[1], "result/game"), R"x("nim(6)")x");
  EXPECT_EQ(member(lines[2], "result/game"), R"x("nim(5)+nim(3)")x");
}

TEST(Batch, KeepsOnlyTheKeysAskedFor) {
  const Folder folder;
  folder.write("jobs",
               "grundy subtract(99,{1,2})\nsolve nim(1) --at 0 --at 1\ngrundy nim(1)+nim(2)\n");
  const auto out = [&](const std::string& flags) {
    return shell("gamesum batch jobs " + flags, folder.path()).out;
  };
  EXPECT_EQ(members_of_lines(out("--keys outcome,period.period,at.outcome"), "result"),
            (Words{R"({"period":{"period":3}})",
                   R"({"outcome":"N","at":[{"outcome":"P"},{"outcome":"N"}]})", "{}"}));
  EXPECT_EQ(out("--keys period --keys grundy,grundy --format csv"),
            "job,status,period.preperiod,period.period,period.proved,period.saltus,grundy,error\n"
            "\"grundy subtract(99,{1,2})\",0,0,3,true,,0,\n"
            "solve nim(1) --at 0 --at 1,0,,,,,,\n"
            "grundy nim(1)+nim(2),0,,,,,3,\n");
  EXPECT_EQ(member(lines_of(out("--keys values"))[0], "result/values/98"), "2");
}

TEST(Batch, KeepsWhatWasReadOfAGraphIfAskedTo) {
  const Folder folder;
  folder.write("g.txt", "a b\nb c\n");
  folder.write("jobs", "solve g.txt\n");
  const Finished finished = run({"batch", "jobs", "--keys", "graphs.arcs"}, folder.path());
  EXPECT_EQ(member(finished.out, "result"), R"({"graphs":[{"arcs":2}]})") << finished;
}

TEST(Batch, GivesManyJobsThatRunAloneAndTogetherInOrder) {
  const Finished finished = run({"batch", "--threads", "4", "--for", "n=1..60", "--", "info",
                                 "nim($n)", "--threads", "${1 + (n % 7 < 2)}"});
  Words numbers;
  Words threads;
  for (int n = 1; n <= 60; ++n) {
    numbers.push_back(std::to_string(n));
    threads.emplace_back(n % 7 < 2 ? "2" : "1");
  }
  EXPECT_EQ(members_of_lines(finished.out, "for/n"), numbers);
  EXPECT_EQ(members_of_lines(finished.out, "result/threads"), threads);
}

TEST(Batch, DoesNotTakeALineWithOtherKeysForAResult) {
  const Folder folder;
  folder.write("jobs", "solve nim(1)\n");
  for (const std::string name : {"out.jsonl", "out.csv"}) {
    const auto batch = [&](const std::string& flags) {
      return shell("gamesum batch jobs -o " + name + flags, folder.path());
    };
    EXPECT_EQ(batch(" --keys outcome").status, 0);
    EXPECT_PRED2(contains, batch(" --keys outcome").err, "0 run, 1 skipped");
    EXPECT_EQ(batch(" --keys levels").status, 2);
    EXPECT_EQ(batch("").status, 2);
  }
}

TEST(Batch, DoesNotListValuesThatTheKeysDrop) {
  const std::string sweep = "gamesum batch --for n=2 --memory 64M ";
  const std::string job = " -- grundy 'subtract(9000000,{1,$n})'";
  EXPECT_EQ(member(shell(sweep + job).out, "status"), "3");
  EXPECT_EQ(member(shell(sweep + "--keys period" + job).out, "result/period/period"), "3");
}

TEST(Batch, NoticesThatAFileHasChangedSinceAJobReadIt) {
  struct Case {
    std::string job, change;
  };
  for (const auto& [job, change] :
       std::vector<Case>{{"solve g.txt", "echo 'b c' >> g.txt"},
                         {"solve g.txt", "rm g.txt"},
                         {"grundy nim(1) + graph(\"g.txt\")", "echo 'b a' > g.txt"},
                         {"solve rules('r.lua')", "sed -i s/1/2/ r.lua"},
                         {"verify nim(1) --claimed=p.csv", "echo 1 > p.csv"},
                         {"theorems t.theorem", "echo 'b c' >> g.txt"},
                         {"info t.gst", "gamesum solve 'nim(2)' --save t.gst"}}) {
    for (const std::string name : {"out.jsonl", "out.csv"}) {
      SCOPED_TRACE(job + ", " + name);
      const Folder folder;
      folder.write("jobs", "number nim(1)\n" + job + '\n');
      folder.write("g.txt", "a b\n");
      folder.write("r.lua", "return {start = 1, moves = function() return {} end}\n");
      folder.write("p.csv", "0\n");
      folder.write("t.theorem",
                   "gamesum-theorem: 1\nstatement: s\ngame: graph('g.txt')\np-iff: x1 == 'b'\n");
      const std::string batch = "gamesum batch jobs -o " + name;
      ASSERT_EQ(shell("gamesum solve 'nim(1)' --save t.gst && " + batch, folder.path()).status, 0);
      const std::string results = folder.read(name);
      EXPECT_EQ(shell("touch *; " + batch, folder.path()).err,
                "gamesum: 2 jobs: 0 run, 2 skipped as finished earlier; 0 failed\n");
      const Finished finished = shell(change + "; " + batch, folder.path());
      EXPECT_EQ(finished.status, 2);
      EXPECT_PRED2(contains, finished.err,
                   name + (name == "out.csv" ? ":3" : ":2") + ": a file has changed");
      EXPECT_EQ(folder.read(name), results);
    }
  }
}

TEST(Batch, ResumesAfterItsOwnJobsReplacedATable) {
  const Folder folder;
  folder.write("jobs", "solve nim(1) --save ./t.gst\ninfo t.gst\nsolve nim(2) --save t.gst\n");
  const Finished finished =
      shell("gamesum batch jobs -o out; gamesum batch jobs -o out", folder.path());
  EXPECT_EQ(finished.status, 0) << finished;
  EXPECT_PRED2(contains, finished.err, "0 run, 3 skipped");
}

TEST(Batch, LetsNoJobOverwriteItsOutputOrItsJobs) {
  const std::string solve = "solve 3*nim(70) ";
  for (const auto& [job, batch] : std::vector<std::pair<std::string, std::string>>{
           {solve + "--save out", "jobs -o out"},
           {solve + "--save=./dir/../out", "jobs -o out"},
           {solve + "--save link", "jobs -o out"},
           {solve + "--checkpoint out", "jobs -o out"},
           {solve + "--save t", "jobs -o t.checkpoint; mv t.checkpoint out"},
           {solve + "--checkpoint ck", "jobs -o ck.blocks; mv ck.blocks out"},
           {solve + "--save out", "jobs > out"},
           {solve + "--save /dev/stdout", "jobs | cat > out"},
           {solve + "--save jobs", "jobs -o out"},
           {solve + "--save jobs", "- -o out < jobs"},
           {"bench nim(3) -o new/../dir", "jobs -o dir/bench.json; mv dir/bench.json out"}}) {
    SCOPED_TRACE(job + ", " + batch);
    const Folder folder;
    const std::string jobs = job + "\nnumber nim(1)\n";
    folder.write("jobs", jobs);
    shell("mkdir dir; ln -s out link; gamesum batch " + batch, folder.path());
    ASSERT_EQ(members_of_lines(folder.read("out"), "status"), (Words{"2", "0"}));
    EXPECT_PRED2(contains, folder.read("out"), "would overwrite");
    EXPECT_EQ(folder.read("jobs"), jobs);
  }
}

}  // namespace
}  // namespace gamesum::testing
