#include "graph/rules/lua_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <lua.hpp>

#include "base/limits.hpp"
#include "base/text/text_file.hpp"
#include "base/units.hpp"
#include "graph/rules/explorer.hpp"
#include "graph/rules/lua_position.hpp"
#include "graph/rules/position_key.hpp"
#include "graph/rules/sandbox.hpp"

namespace gamesum {
namespace {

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
