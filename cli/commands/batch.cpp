#include <algorithm>
#include <atomic>
#include <optional>

#include "base/text/spelling.hpp"
#include "base/units.hpp"
#include "cli/batch/journal.hpp"
#include "cli/batch/scheduler.hpp"
#include "cli/framework/context.hpp"
#include "cli/input/shared_flags.hpp"

namespace gamesum::cli {
namespace {

// Every `step`-th job, from the one at index `first`.
struct Shard {
  std::uint64_t first = 0;
  std::uint64_t step = 1;

  [[nodiscard]] std::uint64_t share_of(std::uint64_t jobs) const {
    return jobs > first ? ceil_div(jobs - first, step) : 0;
  }
};

// Shard 0 is shard N, so that a job array may count from either 0 or 1.
Shard shard_of(const Arguments& arguments) {
  const std::string text = arguments.value("--shard").value_or("1/1");
  const std::size_t slash = text.find('/');
  const auto number = parse_coordinate(text.substr(0, slash));
  const auto count = parse_coordinate(text.substr(slash + 1));
  if (slash == std::string::npos || !number || !count || *count == 0 || *number > *count) {
    throw BadInput(fmt::format("--shard takes I/N with I from 1 to N, as in 3/8, not '{}'", text));
  }
  return {(*number == 0 ? *count : *number) - 1, *count};
}

std::unique_ptr<Jobs> jobs_of(const Arguments& arguments, Context& context) {
  if (!arguments.has("--for")) {
    if (arguments.operands().size() == 1) {
      return read_job_file(arguments.operand(), context.resources().memory);
    }
    throw BadInput("batch takes one file of jobs, or --for and then a command after --");
  }
  auto sweep = make_sweep(arguments.values("--for"), arguments.operands());
  for (const std::string& name : sweep->command_names()) find_job_command(name);
  if (sweep->size() > 1 && std::ranges::none_of(arguments.operands(), [](auto& word) {
        return word.find('$') != std::string::npos;
      })) {
    context.notice(
        fmt::format("the jobs are alike; write '${}' in single quotes, or the shell replaces it",
                    sweep->variables()[0]));
  }
  return sweep;
}

bool wants_csv_table(const Arguments& arguments) {
  if (const auto format = arguments.value("--format")) return *format == "csv";
  return folded_name(arguments.value("--output").value_or("")).ends_with(".csv");
}

class Batch {
 public:
  Batch(const Arguments& arguments, Context& context)
      : arguments_(arguments),
        context_(context),
        resources_(context.resources()),
        shard_(shard_of(arguments)),
        jobs_(jobs_of(arguments, context)),
        format_(*jobs_, wants_csv_table(arguments), arguments.values("--keys")),
        total_(shard_.share_of(jobs_->size())) {
    if (const auto path = arguments.value("--output"); path && *path != "-") {
      journal_.emplace(*path, format_);
    } else {
      context.write(format_.header());
    }
  }

  Status run() {
    const std::uint64_t held = jobs_->bytes() + (journal_ ? journal_->bytes() : 0);
    resources_.require(static_cast<double>(held), "keeping track of the jobs");
    context_.begin_stage("running jobs");
    run_in_order(
        {.next_job = [this] { return next_job(); },
         .attempt = [this](const Job& job, const Seat& seat) { return attempt(job, seat); },
         .record = [this](const Job& job, const JobResult& result) { record(job, result); }},
        {.allowance = {resources_.thread_count(), resources_.memory - held},
         .is_alone = true,
         .progress = [this](double share) { return report_progress(share); },
         .notice = [this](std::string_view line) { context_.notice(line); }});
    if (journal_) journal_->sync();
    if (journal_ && journal_->unchecked() > 0) {
      context_.notice(
          fmt::format("{} may be stale: the results have no digest of the files that were read",
                      counted(journal_->unchecked(), "skipped job")));
    }
    if (journal_ || failed_ > 0) {
      context_.notice(fmt::format("{}: {} run, {} skipped as finished earlier; {} failed",
                                  counted(total_, "job"), with_commas(finished_ - skipped_),
                                  with_commas(skipped_), with_commas(failed_)));
    }
    return failed_ > 0 ? Status::claim_is_false : Status::done;
  }

 private:
  std::optional<Job> next_job() {
    if (!report_progress(0)) throw Cancelled("interrupted");
    while (taken_ < total_) {
      Job job = jobs_->at(shard_.first + taken_++ * shard_.step);
      const auto failed_earlier = journal_ ? journal_->take_earlier_verdict(job) : std::nullopt;
      if (!failed_earlier) return job;
      if (*failed_earlier) ++failed_;
      ++skipped_;
      ++finished_;
    }
    return std::nullopt;
  }

  // The digest comes first, so that a change during the job is noticed too.
  [[nodiscard]] std::optional<JobResult> attempt(const Job& job, const Seat& seat) const {
    const std::uint64_t inputs = journal_ ? InputDigests().of(job) : 0;
    std::optional<JobResult> result = run_job(job, arguments_, format_.keys(), seat);
    if (result) result->inputs = inputs;
    return result;
  }

  void record(const Job& job, const JobResult& result) {
    const std::string line = format_.line(job, result);
    journal_ ? journal_->append(line) : context_.write(line);
    if (result.status != Status::done) ++failed_;
    ++finished_;
  }

  [[nodiscard]] bool report_progress(double share_of_job) const {
    const double jobs_done = static_cast<double>(finished_) + share_of_job;
    return resources_.progress(total_ == 0 ? 1 : jobs_done / static_cast<double>(total_));
  }

  const Arguments& arguments_;
  Context& context_;
  Resources resources_;
  Shard shard_;
  std::unique_ptr<Jobs> jobs_;
  RecordFormat format_;
  std::optional<Journal> journal_;
  std::uint64_t total_;
  std::uint64_t taken_ = 0;
  std::uint64_t skipped_ = 0;
  std::uint64_t failed_ = 0;
  std::atomic<std::uint64_t> finished_ = 0;
};

Status run_batch(const Arguments& arguments, Context& context) {
  return Batch(arguments, context).run();
}

}  // namespace

Command batch_command() {
  return {
      .name = "batch",
      .summary = "Run many jobs, from a file or a sweep, with a line for each",
      .details =
          "A job is any command that has --json. Small jobs run side by side, and large ones "
          "take all cores. Results come in job order, and a failed job stops no other.",
      .examples =
          {{"batch --for n=1..9 -- solve 'kayles($n)' --misere", "Sweep a parameter"},
           {"batch --for 'S=subsets(1..8,3)' --keys period -o p.csv -- grundy 'subtract(500,$S)'",
            "Every set of three, as a flat table"},
           {"batch jobs.txt --shard 3/8 -o part3.jsonl", "One task of a job array"}},
      .operands = {{.name = "FILE|COMMAND",
                    .help = "A file with a command on each line (- for standard input); or, with "
                            "--for and after --, one command in which $n stands for the value and "
                            "${2*n+1} for arithmetic on it",
                    .repeats = true}},
      .flags = {{.name = "--for",
                 .value = "NAME=VALUES",
                 .help =
                     "Sweep over a range 1..100, a list 3,5,9 or subsets(1..8,3). May be repeated",
                 .repeats = true},
                {"--output", "FILE", "Add the results to this file, skipping the jobs that it has",
                 'o'},
                {"--format", "jsonl|csv", "The format (default: from the file's ending, or jsonl)"},
                {.name = "--keys",
                 .value = "KEYS",
                 .help = "Keep only these keys of each result, as in outcome,period.period",
                 .repeats = true},
                {"--json", "", "Accepted for uniformity: the lines are JSON by default"},
                {"--shard", "I/N", "Run only every Nth job, from the Ith"}},
      .shared_flags = {resource_flags()},
      .has_json = false,
      .run = run_batch};
}

}  // namespace gamesum::cli
