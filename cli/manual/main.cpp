// Run by the build: write_manual MAN_PAGE BASH_COMPLETION
#include <cstdlib>
#include <fstream>

#include "cli/manual/manual.hpp"

int main(int argc, char** argv) {
  namespace cli = gamesum::cli;
  if (argc != 3) return EXIT_FAILURE;
  const bool written = std::ofstream(argv[1]) << cli::man_page(cli::all_commands()) << std::flush &&
                       std::ofstream(argv[2])
                           << cli::bash_completion(cli::all_commands()) << std::flush;
  return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
