#include "cli/batch/run_job.hpp"

#include <algorithm>

#include "cli/batch/job_line.hpp"
#include "cli/framework/context.hpp"
#include "cli/framework/failure.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/process/memory.hpp"

namespace gamesum::cli {
namespace {

// Not an Error, so that it passes every handler in a command.
struct NeedsOwnSeat {};

class JobHost final : public Host {
 public:
  JobHost(const Job& job, const Seat& seat) : job_(job), seat_(seat) {}

  void write(std::string_view /*output*/) override {}
  void notice(std::string_view line) override {
    seat_.notice(fmt::format("{}: {}", job_.text, line));
  }
  bool progress(double share_done) override { return seat_.progress(share_done); }

  // A job's own flags can only lower what the batch allows.
  [[nodiscard]] Allowance allowance(const Arguments& arguments) const override {
    Allowance own = seat_.allowance;
    if (const auto threads = threads_of(arguments)) {
      if (*threads > own.threads && !seat_.is_alone) throw NeedsOwnSeat{};
      own.threads = std::min(own.threads, *threads);
    }
    if (const auto bound = arguments.bytes("--memory")) {
      own.memory = std::min(own.memory, memory_for_work(*bound, own.threads));
    }
    return own;
  }

  void claim_all_cores() override {
    if (!seat_.is_alone) throw NeedsOwnSeat{};
  }

 private:
  const Job& job_;
  const Seat& seat_;
};

bool takes_flag(const Command& command, std::string_view name) {
  return std::ranges::any_of(command.shared_flags, [&](const FlagGroup& group) {
    return std::ranges::count(group.flags, name, &Flag::name) > 0;
  });
}

JobResult attempt_job(const Job& job, const Arguments& defaults, const Seat& seat) {
  const std::vector<std::string> words = split_job(job.text);
  const Command& command = find_job_command(words.empty() ? "" : words[0]);
  Arguments arguments(command, std::span(words).subspan(1));
  if (arguments.has("--help")) throw BadInput("--help gives no result, so it is not a job");
  for (const std::string_view flag : {"--engine", "--scratch"}) {
    if (takes_flag(command, flag)) arguments.inherit(flag, defaults);
  }
  JobHost host(job, seat);
  Context context(arguments, host, true);
  const Status status = command.run(arguments, context);
  return {status, context.result().text()};
}

}  // namespace

std::optional<JobResult> run_job(const Job& job, const Arguments& defaults, const Seat& seat) {
  try {
    return attempt_job(job, defaults, seat);
  } catch (const NeedsOwnSeat&) {
    return std::nullopt;
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    if (failure.status == Status::interrupted) throw;
    if (failure.status == Status::does_not_fit && !seat.is_alone) return std::nullopt;
    return JobResult{.status = failure.status, .error = failure.message};
  }
}

bool writes_files(const Job& job) {
  return job.text.find("--save") != std::string::npos ||
         job.text.find("--checkpoint") != std::string::npos;
}

const Command& find_job_command(std::string_view name) {
  const Command& command = find_command(all_commands(), name);
  if (!command.has_json)
    throw BadInput(fmt::format("{} has no --json, so it cannot be a job", name));
  return command;
}

}  // namespace gamesum::cli
