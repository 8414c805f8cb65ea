#pragma once

#include <string>

#include "cli/framework/command.hpp"

namespace gamesum::cli {

struct Failure {
  Status status = Status::bad_input;
  std::string message;
};

// What to tell the user of the exception that is being handled.
[[nodiscard]] Failure current_failure();

}  // namespace gamesum::cli
