#pragma once

#include <span>
#include <string>

#include "cli/framework/command.hpp"

namespace gamesum::cli {

[[nodiscard]] std::string program_help(std::span<const Command> commands);
[[nodiscard]] std::string command_help(const Command& command);

// "gamesum solve GAME [OPTION]..."
[[nodiscard]] std::string usage_of(const Command& command);

// "-o, --output FILE"
[[nodiscard]] std::string spelling_of(const Flag& flag);

}  // namespace gamesum::cli
