#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace gamesum::cli {

struct Job {
  std::string text;                 // as `split_job` reads it
  std::vector<std::string> values;  // of the sweep's variables
  std::string error;                // why the sweep could not make this job, if so
};

// The jobs of a batch, each made when it is asked for.
class Jobs {
 public:
  Jobs() = default;
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  virtual ~Jobs() = default;

  [[nodiscard]] virtual std::uint64_t size() const = 0;
  [[nodiscard]] virtual Job at(std::uint64_t index) const = 0;
  [[nodiscard]] virtual std::vector<std::string> variables() const { return {}; }

  // The first words of the jobs, each once.
  [[nodiscard]] virtual std::vector<std::string> command_names() const = 0;

  [[nodiscard]] virtual std::uint64_t bytes() const { return 0; }
};

// "-" is standard input. Throws TooLarge if the jobs take more than `memory`.
[[nodiscard]] std::unique_ptr<Jobs> read_job_file(const std::string& path, std::uint64_t memory);

// `command` for every choice of values, the first loop outermost. A loop is as in "n=1..9".
[[nodiscard]] std::unique_ptr<Jobs> make_sweep(std::span<const std::string> loops,
                                               std::span<const std::string> command);

}  // namespace gamesum::cli
