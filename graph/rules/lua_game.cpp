#include "graph/rules/lua_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <lua.hpp>

#include "base/limits.hpp"
#include "base/text/encoding.hpp"
#include "base/text/text_file.hpp"
#include "base/units.hpp"
#include "graph/rules/explorer.hpp"
#include "graph/rules/position_key.hpp"
#include "graph/rules/sandbox.hpp"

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

// Of the value on top of the stack, if it is a table whose keys are just 1..length.
std::optional<std::int64_t> lua_list_length(lua_State* lua) {
  if (!lua_istable(lua, -1)) return std::nullopt;
  const auto length = static_cast<lua_Integer>(lua_rawlen(lua, -1));
  lua_Integer keys = 0;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) ++keys;
  // A gap that a named field makes up for shows later, as a nil.
  if (keys != length) return std::nullopt;
  return length;
}

// Replaces `key` with that of the value on top of the stack. If that is no position, the result
// says what it is, as in "the number 2.5".
std::optional<std::string> read_position_key(lua_State* lua, std::string& key) {
  if (lua_type(lua, -1) == LUA_TSTRING) {
    key.assign(1, string_tag).append(lua_tostring(lua, -1), lua_rawlen(lua, -1));
    if (!is_utf8(key)) return "a string that is not UTF-8";
  } else if (lua_istable(lua, -1)) {
    key = list_tag;
    const auto length = lua_list_length(lua);
    if (!length) return "a table with gaps or named fields";
    for (lua_Integer place = 1; place <= *length; ++place) {
      lua_rawgeti(lua, -1, place);
      if (!append_if_integer(lua, key)) return "a list that holds " + describe_lua_value(lua);
      lua_pop(lua, 1);
    }
  } else {
    key = integer_tag;
    if (!append_if_integer(lua, key)) return describe_lua_value(lua);
  }
  return std::nullopt;
}

void push_position(lua_State* lua, std::string_view key) {
  if (key[0] == string_tag) {
    lua_pushlstring(lua, key.data() + 1, key.size() - 1);
    return;
  }
  const std::vector<std::int64_t> integers = key_integers(key);
  if (key[0] == list_tag) lua_createtable(lua, static_cast<int>(integers.size()), 0);
  for (lua_Integer place = 1; const std::int64_t integer : integers) {
    lua_pushinteger(lua, integer);
    if (key[0] == list_tag) lua_rawseti(lua, -2, place++);
  }
}

// Tells an explorer the moves that a script gives.
class Script {
 public:
  Script(const std::string& path, const Resources& resources, Explorer& explorer)
      : path_(path),
        place_(path),
        resources_(resources),
        sandbox_(path, resources),
        explorer_(explorer) {}

  void explore(FunctionRef<void(lua_State*)> set_globals) {
    try {
      sandbox_.run([&](lua_State* lua) {
        set_globals(lua);
        run_script(lua);
        while (explorer_.next(sandbox_.bytes())) add_moves(lua);
      });
    } catch (const BadInput& error) {
      if (!explorer_.has_begun()) throw;
      throw BadInput(fmt::format("{} (at the position {})", error.what(),
                                 abridged_position(explorer_.current())));
    }
  }

 private:
  // Leaves the function `moves` on the stack.
  void run_script(lua_State* lua) {
    std::string code = TextFile(path_).rest(std::min(resources_.memory, resources_.lua.memory));
    if (code.starts_with("#!")) code.insert(0, "--");
    if (luaL_loadbufferx(lua, code.data(), code.size(), ('@' + path_).c_str(), "t") != LUA_OK) {
      lua_error(lua);
    }
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, -1) || lua_getfield(lua, -1, "moves") != LUA_TFUNCTION) {
      fail("the script must end with return {start = ..., moves = function(p) ... end}");
    }
    if (lua_getfield(lua, -2, "start") == LUA_TNIL) {
      fail("start is nil; does the script need an argument, as in rules(\"file.lua\", n=10)?");
    }
    explorer_.start_at(take_position(lua, "start is"));
    lua_Debug moves{};
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &moves);
    if (moves.linedefined > 0) place_ = fmt::format("{}:{}", path_, moves.linedefined);
  }

  void add_moves(lua_State* lua) {
    sandbox_.restart_clock();
    sandbox_.set_bytes_outside(explorer_.bytes());
    lua_pushvalue(lua, -1);
    push_position(lua, explorer_.current());
    lua_call(lua, 1, 1);
    const auto count = lua_list_length(lua);
    if (!count) fail("moves must return a list of positions, which is {} where there is no move");
    for (lua_Integer move = 1; move <= *count; ++move) {
      lua_rawgeti(lua, -1, move);
      explorer_.add_move(take_position(lua, "moves returned a list with"));
    }
    lua_pop(lua, 1);
    constexpr std::uint64_t moves_per_position = 20;
    const std::uint64_t most = std::min(resources_.lua.positions, limits::vertices);
    check_limit(explorer_.positions(), most, "positions");
    check_limit(explorer_.moves(), most * moves_per_position, "moves");
  }

  // The key of the position that it pops.
  std::string_view take_position(lua_State* lua, std::string_view what) {
    if (lua_rawlen(lua, -1) > limits::lua_position_length) {
      throw TooLarge(
          fmt::format("{}: a position is longer than the limit of {}; is the game endless?", path_,
                      with_commas(limits::lua_position_length)));
    }
    if (const auto fault = read_position_key(lua, key_)) {
      fail(fmt::format("{} {}, but a position is an integer, a string or a list of integers", what,
                       *fault));
    }
    lua_pop(lua, 1);
    return key_;
  }

  void check_limit(std::uint64_t count, std::uint64_t limit, std::string_view noun) const {
    if (count <= limit) return;
    throw TooLarge(fmt::format(
        "{} passes the limit of {} {}, having come as far as the position {}; is the game endless? "
        "--lua-positions raises the limit",
        path_, with_commas(limit), noun, abridged_position(explorer_.newest())));
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw BadInput(fmt::format("{}: {}", place_, cause));
  }

  const std::string& path_;
  std::string place_;  // the file and, once it is known, the line where `moves` begins
  const Resources& resources_;
  LuaSandbox sandbox_;
  Explorer& explorer_;
  std::string key_;
};

// The empty list is spelt 0 unless another position is.
bool zero_is_taken(const Explorer& explorer) {
  const auto has_zero = [&](char tag) {
    std::string key{tag};
    append_key_integer(key, 0);
    return explorer.has(key);
  };
  return has_zero(integer_tag) || has_zero(list_tag) || explorer.has(std::string{string_tag, '0'});
}

}  // namespace

std::shared_ptr<const Digraph> explore_lua_game(const std::string& path,
                                                FunctionRef<void(lua_State*)> set_globals,
                                                const Resources& resources) {
  Explorer explorer(path, resources);
  Script(path, resources, explorer).explore(set_globals);
  const std::string_view empty_list = zero_is_taken(explorer) ? "{}" : "0";
  return std::move(explorer).digraph(empty_list);
}

}  // namespace gamesum
