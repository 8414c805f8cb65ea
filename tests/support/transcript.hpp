// Runs the ```console blocks of a page, so that the manual cannot drift from the program.
//
// A line that starts with "$ " is a command for bash, and the lines after it are what it prints:
// standard output, then standard error. A page's commands run in order, in one temporary folder
// that has a copy of examples/. Beyond that:
//   - `scripts/run` and `build/gamesum` are the program under test; other scripts are not run.
//   - `$ cat FILE` makes FILE from the lines shown, unless it exists.
//   - A line of "..." stands for any lines.
//   - Times, rates, threads and memory may differ.
// Commands that are not to be run go in ```sh blocks.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace gamesum::testing {

struct PageRun {
  std::size_t commands = 0;
  std::vector<std::string> mismatches;  // each with its place, and what was printed
};

[[nodiscard]] PageRun run_page(const std::filesystem::path& page);

}  // namespace gamesum::testing
