#pragma once

#include <cstdint>
#include <string_view>

namespace gamesum::cli {

class Arguments;

// What one command may use, its game included.
struct Allowance {
  unsigned threads = 1;
  std::uint64_t memory = 0;
};

// Where a command runs: alone in the process, or as one job of a batch.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  virtual void write(std::string_view output) = 0;
  virtual void notice(std::string_view line) = 0;

  virtual void begin_stage(std::string_view /*name*/) {}

  // From any thread. False asks the work to stop.
  virtual bool progress(double share_done) = 0;

  [[nodiscard]] virtual Allowance allowance(const Arguments& arguments) const = 0;

  // False if the result's member of this name would only be thrown away.
  [[nodiscard]] virtual bool wants_key(std::string_view /*key*/) const { return true; }

  // A batch answers by starting the job afresh, with nothing beside it.
  virtual void claim_all_cores() {}
};

}  // namespace gamesum::cli
