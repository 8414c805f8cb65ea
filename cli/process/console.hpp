#pragma once

#include <optional>

#include "cli/framework/host.hpp"
#include "cli/process/progress_bar.hpp"

namespace gamesum::cli {

// The host of a command that has the process to itself.
class Console final : public Host {
 public:
  Console();

  // Unbuffered. Throws if standard output fails: TooLarge for a full disk.
  void write(std::string_view output) override;
  void notice(std::string_view line) override;
  void begin_stage(std::string_view name) override;
  bool progress(double share_done) override;
  [[nodiscard]] Allowance allowance(const Arguments& arguments) const override;

 private:
  std::optional<ProgressBar> bar_;  // on a terminal only
};

}  // namespace gamesum::cli
