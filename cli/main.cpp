#include <string>
#include <vector>

#include "cli/framework/program.hpp"
#include "cli/process/console.hpp"
#include "cli/process/signals.hpp"

int main(int argc, char** argv) {
  namespace cli = gamesum::cli;
  cli::handle_signals();
  cli::Console console;
  const std::vector<std::string> words(argv + 1, argv + argc);
  return static_cast<int>(cli::run_program(cli::all_commands(), words, console));
}
