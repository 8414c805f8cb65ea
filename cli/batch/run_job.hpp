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

// Gives nothing if the job has to start again in a seat of its own. The batch's --engine and
// --scratch hold unless the job has its own. The result has only the `keys`, if there are any.
[[nodiscard]] std::optional<JobResult> run_job(const Job& job, const Arguments& batch,
                                               const Keys& keys, const Seat& seat);

// Throws BadInput unless a job can be this command.
const Command& find_job_command(std::string_view name);

}  // namespace gamesum::cli
