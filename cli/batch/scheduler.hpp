#pragma once

#include <functional>
#include <optional>

#include "cli/batch/run_job.hpp"

namespace gamesum::cli {

// What `run_in_order` calls. All but `attempt` run one at a time.
struct Schedule {
  std::function<std::optional<Job>()> next_job;
  std::function<std::optional<JobResult>(const Job&, const Seat&)> attempt;
  std::function<void(const Job&, const JobResult&)> record;  // in the order of the jobs
};

// Runs small jobs side by side, each on one thread with an equal share of `whole`. A job that needs
// more waits for those to end, and then has it all. An exception stops every job and is rethrown.
void run_in_order(const Schedule& schedule, const Resources& whole);

}  // namespace gamesum::cli
