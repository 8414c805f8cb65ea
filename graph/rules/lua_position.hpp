// Between a script's values and the keys of position_key.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

struct lua_State;

namespace gamesum {

// The length of the value on top of the stack, if it is a table whose keys are just 1..length.
[[nodiscard]] std::optional<std::int64_t> lua_list_length(lua_State* lua);

// Replaces `key` with that of the value on top of the stack. If that is no position, the result
// says what it is, as in "the number 2.5".
[[nodiscard]] std::optional<std::string> read_position_key(lua_State* lua, std::string& key);

void push_position(lua_State* lua, std::string_view key);

}  // namespace gamesum
