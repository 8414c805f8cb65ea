// What is installed beside the program, made from the descriptions of its commands.
#pragma once

#include <span>
#include <string>

#include "cli/framework/command.hpp"

namespace gamesum::cli {

[[nodiscard]] std::string man_page(std::span<const Command> commands);
[[nodiscard]] std::string bash_completion(std::span<const Command> commands);

}  // namespace gamesum::cli
