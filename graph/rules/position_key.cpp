// A key is a tag, and then a string's bytes or each integer in turn:
//
//   negative     00, then 8 bytes, the most significant first
//   0 to 253     one byte, 01 to FE
//   larger       FF, then 8 bytes
#include "graph/rules/position_key.hpp"

#include <fmt/format.h>

#include <lua.hpp>

#include "base/text/encoding.hpp"

namespace gamesum {
namespace {

constexpr char integer_tag = 'i';
constexpr char list_tag = 'l';
constexpr char string_tag = 's';
constexpr unsigned char negative_mark = 0x00;
constexpr unsigned char large_mark = 0xFF;

void append_key_integer(std::string& key, lua_Integer value) {
  if (0 <= value && value < large_mark - 1) {
    key += static_cast<char>(value + 1);
    return;
  }
  key += static_cast<char>(value < 0 ? negative_mark : large_mark);
  for (int shift = 56; shift >= 0; shift -= 8) key += static_cast<char>(value >> shift);
}

template <class Visit>
void for_each_key_integer(std::string_view key, Visit visit) {
  for (std::size_t at = 1; at < key.size();) {
    const auto mark = static_cast<unsigned char>(key[at++]);
    std::uint64_t value = mark - 1U;
    if (mark == negative_mark || mark == large_mark) {
      for (int byte = 0; byte < 8; ++byte)
        value = value << 8 | static_cast<unsigned char>(key[at++]);
    }
    visit(static_cast<lua_Integer>(value));
  }
}

// 6 / 2 is the float 3.0 in Lua, and counts as 3.
bool append_if_integer(lua_State* lua, std::string& key) {
  int is_integer = 0;
  const lua_Integer value = lua_tointegerx(lua, -1, &is_integer);
  if (is_integer == 0 || lua_type(lua, -1) != LUA_TNUMBER) return false;
  append_key_integer(key, value);
  return true;
}

std::string describe_lua_value(lua_State* lua) {
  if (lua_isnil(lua, -1)) return "nil";
  if (lua_type(lua, -1) == LUA_TNUMBER) return fmt::format("the number {}", lua_tonumber(lua, -1));
  return fmt::format("a {}", luaL_typename(lua, -1));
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

std::string position_name(std::string_view key) {
  if (key[0] == string_tag) return std::string(key.substr(1));
  std::string name;
  for_each_key_integer(key, [&](lua_Integer value) {
    name.append(name.empty() ? "" : " ").append(std::to_string(value));
  });
  return name.empty() ? "0" : name;
}

bool is_empty_list_key(std::string_view key) { return key.size() == 1 && key[0] == list_tag; }

}  // namespace gamesum
