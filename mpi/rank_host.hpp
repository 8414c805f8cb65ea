#pragma once

#include <string>

#include "cli/process/console.hpp"
#include "mpi/cluster.hpp"

namespace gamesum::mpi {

// The console as one rank of many sees it: only rank 0 speaks, and the ranks on one machine divide
// its cores and memory.
class RankHost final : public cli::Host {
 public:
  explicit RankHost(const Cluster& cluster);

  void write(std::string_view output) override;
  void notice(std::string_view line) override;
  void begin_stage(std::string_view name) override;
  bool progress(double share_done) override { return console_.progress(share_done); }
  [[nodiscard]] cli::Allowance allowance(const cli::Arguments& arguments) const override;

  // Prints the last notice that this rank withheld: why it failed.
  void reveal_failure();

 private:
  cli::Console console_;
  std::uint64_t rank_;
  unsigned neighbours_;
  unsigned own_cores_;
  std::string withheld_;
};

}  // namespace gamesum::mpi
