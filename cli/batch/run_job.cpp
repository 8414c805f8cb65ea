#include "cli/batch/run_job.hpp"

#include <algorithm>

#include "cli/batch/job_files.hpp"
#include "cli/batch/job_line.hpp"
#include "cli/framework/context.hpp"
#include "cli/framework/program.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/process/memory.hpp"

namespace gamesum::cli {
namespace {

// Not an Error, so that it passes every handler in a command.
struct NeedsOwnSeat {};

class JobHost final : public Host {
 public:
  JobHost(const Job& job, const Keys& keys, const Seat& seat)
      : job_(job), keys_(keys), seat_(seat) {}

  void write(std::string_view /*output*/) override {}
  void notice(std::string_view line) override {
    seat_.resources.notify(fmt::format("{}: {}", job_.text, line));
  }
  bool progress(double share_done) override { return seat_.resources.progress(share_done); }

  // A job's own flags can only lower what the batch allows.
  [[nodiscard]] Allowance allowance(const Arguments& arguments) const override {
    Allowance own{seat_.resources.threads, seat_.resources.memory};
    if (const auto threads = threads_of(arguments)) {
      if (*threads > own.threads && !seat_.is_alone) throw NeedsOwnSeat{};
      own.threads = std::min(own.threads, *threads);
    }
    if (const auto bound = arguments.bytes("--memory")) {
      own.memory = std::min(own.memory, memory_for_work(*bound, own.threads));
    }
    return own;
  }

  [[nodiscard]] bool wants_key(std::string_view key) const override {
    return keys_.empty() || reaches(keys_, key);
  }

  void claim_all_cores() override {
    if (!seat_.is_alone) throw NeedsOwnSeat{};
  }

 private:
  const Job& job_;
  const Keys& keys_;
  const Seat& seat_;
};

}  // namespace

std::optional<JobResult> run_job(const Job& job, const Arguments& batch, const Keys& keys,
                                 const Seat& seat) try {
  if (!job.error.empty()) throw BadInput(job.error);
  const std::vector<std::string> words = split_job(job.text);
  const Command& command = find_job_command(words.empty() ? "" : words[0]);
  Arguments arguments(command, std::span(words).subspan(1));
  if (arguments.has("--help")) throw BadInput("--help gives no result, so it is not a job");
  arguments.inherit("--engine", batch);
  arguments.inherit("--scratch", batch);
  refuse_to_overwrite_batch(arguments, batch);
  JobHost host(job, keys, seat);
  Context context(arguments, host, true);
  const Status status = command.run(arguments, context);
  const std::string& json = context.result().text();
  return JobResult{status, keys.empty() ? json : with_only(keys, json)};
} catch (const NeedsOwnSeat&) {
  return std::nullopt;
} catch (const std::exception&) {
  const Failure failure = current_failure();
  if (failure.status == Status::interrupted) throw;
  if (failure.status == Status::does_not_fit && !seat.is_alone) return std::nullopt;
  return JobResult{.status = failure.status, .error = failure.message};
}

const Command& find_job_command(std::string_view name) {
  const Command& command = find_command(all_commands(), name);
  if (!command.has_json)
    throw BadInput(fmt::format("{} has no --json, so it cannot be a job", name));
  return command;
}

}  // namespace gamesum::cli
