#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cli/batch/record.hpp"
#include "cli/framework/host.hpp"

namespace gamesum::cli {

// Where one attempt at a job runs.
struct Seat {
  Allowance allowance;
  bool is_alone = false;  // the allowance is all that the batch has
  std::function<bool(double)> progress;
  std::function<void(std::string_view)> notice;
};

// Gives nothing if the job has to start again in a seat of its own. `defaults` are the batch's
// arguments, whose --engine and --scratch hold unless the job has its own.
[[nodiscard]] std::optional<JobResult> run_job(const Job& job, const Arguments& defaults,
                                               const Seat& seat);

// Whether it writes a file, which the jobs after it may read.
[[nodiscard]] bool writes_files(const Job& job);

// Throws BadInput unless a job can be this command.
const Command& find_job_command(std::string_view name);

}  // namespace gamesum::cli
