#pragma once

#include <span>
#include <string>

#include "cli/framework/command.hpp"
#include "cli/framework/host.hpp"

namespace gamesum::cli {

// Runs the command that `words` name, or shows help, and reports any failure to the host.
[[nodiscard]] Status run_program(std::span<const Command> commands,
                                 std::span<const std::string> words, Host& host);

struct Failure {
  Status status = Status::bad_input;
  std::string message;
};

// What to tell the user of the exception that is being handled.
[[nodiscard]] Failure current_failure();

}  // namespace gamesum::cli
