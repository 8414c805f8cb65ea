#include "mpi/rank_host.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/framework/arguments.hpp"

namespace gamesum::mpi {

RankHost::RankHost(const Cluster& cluster)
    : rank_(cluster.share().rank),
      neighbours_(cluster.neighbours()),
      own_cores_(cluster.own_cores()) {}

void RankHost::write(std::string_view output) {
  if (rank_ == 0) console_.write(output);
}

void RankHost::notice(std::string_view line) {
  if (rank_ == 0) {
    console_.notice(line);
  } else {
    withheld_ = line;
  }
}

void RankHost::begin_stage(std::string_view name) {
  if (rank_ == 0) console_.begin_stage(name);
}

void RankHost::reveal_failure() {
  if (rank_ != 0) console_.notice(fmt::format("rank {}: {}", rank_, withheld_));
}

cli::Allowance RankHost::allowance(const cli::Arguments& arguments) const {
  constexpr std::uint64_t mpi_footprint = 16'000'000;
  cli::Allowance allowance = console_.allowance(arguments);
  if (!arguments.has("--threads")) {
    allowance.threads = std::clamp(own_cores_, 1U, allowance.threads);
  }
  if (!arguments.has("--memory")) allowance.memory /= neighbours_;
  allowance.memory -= std::min(allowance.memory, mpi_footprint);
  return allowance;
}

}  // namespace gamesum::mpi
