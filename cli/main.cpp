#include <cstdint>
#include <string>
#include <vector>

#include "cli/framework/program.hpp"
#include "cli/process/console.hpp"
#include "cli/process/signals.hpp"

// Highway 1.0 calibrates its benchmark timer whenever it is loaded. That takes 4.5 ms, longer than
// most solves, and nothing here reads the timer; so the program supplies the answer itself.
namespace hwy::platform {
std::uint64_t TimerResolution() { return 1; }  // NOLINT(readability-identifier-naming)
}  // namespace hwy::platform

int main(int argc, char** argv) {
  namespace cli = gamesum::cli;
  cli::handle_signals();
  cli::Console console;
  const std::vector<std::string> words(argv + 1, argv + argc);
  return static_cast<int>(cli::run_program(cli::all_commands(), words, console));
}
