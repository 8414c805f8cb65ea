// For tests that break into a running solve.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <thread>

#include "tests/support/program.hpp"

namespace gamesum::testing {

// The members of the JSON of `solve` that depend on the game alone.
[[nodiscard]] inline Words answer_in(const Finished& run) {
  if (run.status != 0) return {"status " + std::to_string(run.status), run.err};
  Words answer;
  for (const char* key : {"game", "positions", "p_positions", "outcome", "winning_moves", "at"}) {
    answer.push_back(member(run.out, key));
  }
  if (contains(run.out, "value_counts")) answer.push_back(member(run.out, "value_counts"));
  return answer;
}

// False if the process ends first.
[[nodiscard]] inline bool wait_for_file(const Process& process, const std::string& path) {
  while (!std::filesystem::exists(path) && !process.has_ended()) {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return !process.has_ended();
}

}  // namespace gamesum::testing
