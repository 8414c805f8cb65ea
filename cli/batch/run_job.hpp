#pragma once

#include <optional>
#include <string_view>

#include "base/resources.hpp"
#include "cli/batch/record.hpp"

namespace gamesum::cli {

// Where one attempt at a job runs.
struct Seat {
  Resources resources;
  bool is_alone = false;  // they are all that the batch has
};

// Gives nothing if the job has to start again in a seat of its own. The batch's --engine and
// --scratch hold unless the job has its own. The result has only the `keys`, if there are any.
[[nodiscard]] std::optional<JobResult> run_job(const Job& job, const Arguments& batch,
                                               const Keys& keys, const Seat& seat);

// Throws BadInput unless a job can be this command.
const Command& find_job_command(std::string_view name);

}  // namespace gamesum::cli
