// The flags that mean the same in every command.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "cli/framework/arguments.hpp"
#include "cli/framework/command.hpp"
#include "gamesum/play.hpp"
#include "solver/solve.hpp"

namespace gamesum::cli {

// All that a command with a GAME takes: the rules of play, the resources and the limits on Lua.
[[nodiscard]] std::vector<FlagGroup> game_flags();

[[nodiscard]] FlagGroup resource_flags();
[[nodiscard]] Flag at_flag();
[[nodiscard]] Flag value_flag(std::string_view help);

[[nodiscard]] Play play_of(const Arguments& arguments);

[[nodiscard]] std::optional<unsigned> threads_of(const Arguments& arguments);
[[nodiscard]] std::optional<Measure> measure_of(const Arguments& arguments);
[[nodiscard]] EngineId engine_of(const Arguments& arguments);
[[nodiscard]] std::filesystem::path scratch_of(const Arguments& arguments);

}  // namespace gamesum::cli
