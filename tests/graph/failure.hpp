#pragma once

#include <string>

#include "gamesum/error.hpp"
#include "graph/notation/notation.hpp"

namespace gamesum::testing {

// The message with which a game is refused. Any other kind of failure passes through.
template <class Failure>
std::string failure_of(const std::string& game, const Resources& resources = {},
                       const std::filesystem::path& folder = {}) {
  try {
    (void)parse_game(game, {}, resources, folder);
  } catch (const Failure& failure) {
    return failure.what();
  }
  return "(no failure)";
}

}  // namespace gamesum::testing
