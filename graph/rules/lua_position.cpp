#include "graph/rules/lua_position.hpp"

#include <fmt/format.h>

#include <cmath>
#include <lua.hpp>

#include "base/text/encoding.hpp"
#include "graph/rules/position_key.hpp"

namespace gamesum {
namespace {

// 3^35 is such a float, and is off by three.
bool may_be_rounded(lua_State* lua) {
  return lua_isinteger(lua, -1) == 0 && std::abs(lua_tonumber(lua, -1)) >= 0x1p53;
}

// 6 / 2 is the float 3.0 in Lua, and counts as 3.
bool append_if_integer(lua_State* lua, std::string& key) {
  int is_integer = 0;
  const lua_Integer value = lua_tointegerx(lua, -1, &is_integer);
  if (is_integer == 0 || lua_type(lua, -1) != LUA_TNUMBER || may_be_rounded(lua)) return false;
  append_key_integer(key, value);
  return true;
}

std::string describe_lua_value(lua_State* lua) {
  if (lua_isnil(lua, -1)) return "nil";
  if (lua_type(lua, -1) != LUA_TNUMBER) return fmt::format("a {}", luaL_typename(lua, -1));
  if (!may_be_rounded(lua)) return fmt::format("the number {}", lua_tonumber(lua, -1));
  return fmt::format("the float {} (^ and / give floats, which from 2^53 on may be rounded)",
                     lua_tonumber(lua, -1));
}

std::optional<std::string> append_list(lua_State* lua, std::string& key) {
  const auto length = lua_list_length(lua);
  if (!length) return "a table with gaps or named fields";
  for (lua_Integer place = 1; place <= *length; ++place) {
    lua_rawgeti(lua, -1, place);
    if (!append_if_integer(lua, key)) return "a list that holds " + describe_lua_value(lua);
    lua_pop(lua, 1);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::int64_t> lua_list_length(lua_State* lua) {
  if (!lua_istable(lua, -1)) return std::nullopt;
  const auto length = static_cast<lua_Integer>(lua_rawlen(lua, -1));
  lua_Integer keys = 0;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) ++keys;
  // A gap that a named field makes up for shows later, as a nil.
  if (keys != length) return std::nullopt;
  return length;
}

std::optional<std::string> read_position_key(lua_State* lua, std::string& key) {
  if (lua_istable(lua, -1)) {
    key = list_tag;
    return append_list(lua, key);
  }
  if (lua_type(lua, -1) == LUA_TSTRING) {
    std::size_t length = 0;
    const char* const letters = lua_tolstring(lua, -1, &length);
    key.assign(1, string_tag).append(letters, length);
    if (!is_utf8(key)) return "a string that is not UTF-8";
    return std::nullopt;
  }
  key = integer_tag;
  if (!append_if_integer(lua, key)) return describe_lua_value(lua);
  return std::nullopt;
}

void push_position(lua_State* lua, std::string_view key) {
  if (key[0] == string_tag) {
    key.remove_prefix(1);
    lua_pushlstring(lua, key.data(), key.size());
    return;
  }
  int length = 0;
  if (key[0] == list_tag) {
    for_each_key_integer(key, [&](lua_Integer) { ++length; });
    lua_createtable(lua, length, 0);
  }
  lua_Integer place = 0;
  for_each_key_integer(key, [&](lua_Integer value) {
    lua_pushinteger(lua, value);
    if (length > 0) lua_rawseti(lua, -2, ++place);
  });
}

}  // namespace gamesum
