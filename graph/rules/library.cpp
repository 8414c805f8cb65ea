#include "graph/rules/library.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <lua.hpp>
#include <string_view>

#include "graph/rules/fixed_order.hpp"

namespace gamesum {
namespace {

void remove_from_library(lua_State* lua, const char* library,
                         std::initializer_list<const char*> names) {
  lua_getglobal(lua, library);
  for (const char* const name : names) {
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
  }
  lua_pop(lua, 1);
}

// Puts `guard` in the place of a library's function, which it reaches by `call_guarded`.
void guard_function(lua_State* lua, const char* library, const char* name, lua_CFunction guard) {
  lua_getglobal(lua, library);
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, guard, 1);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
}

int call_guarded(lua_State* lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }

// Lua runs finalizers with its hooks off, where no time limit can stop them. And a weak table would
// show when the collector ran.
int set_metatable_without_gc(lua_State* lua) {
  lua_settop(lua, 2);
  if (!lua_istable(lua, 2)) return call_guarded(lua);
  lua_pushliteral(lua, "__gc");
  luaL_argcheck(lua, lua_rawget(lua, 2) == LUA_TNIL, 2, "__gc is not available to rules");
  lua_pushliteral(lua, "__mode");
  lua_pushnil(lua);
  lua_rawset(lua, 2);
  lua_settop(lua, 2);
  return call_guarded(lua);
}

int pairs_in_order(lua_State* lua) {
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) return call_guarded(lua);
  luaL_checkany(lua, 1);
  lua_pushcfunction(lua, next_in_order);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

// On a longer list Lua may take pivots from the clock, and they decide the order of ties.
int sort_without_chance(lua_State* lua) {
  constexpr lua_Unsigned longest_without_chance = 128;
  if (!lua_istable(lua, 1) || lua_rawlen(lua, 1) <= longest_without_chance)
    return call_guarded(lua);
  return sort_stably(lua);
}

int to_string_without_address(lua_State* lua) {
  hide_address(lua, 1);
  return call_guarded(lua);
}

int format_without_addresses(lua_State* lua) {
  std::size_t length = 0;
  const char* const letters = luaL_checklstring(lua, 1, &length);
  const std::string_view format(letters, length);
  int argument = 1;
  for (auto at = format.find('%'); at < length; at = format.find('%', at + 1)) {
    at = std::min(format.find_first_not_of("-+ #.0123456789", at + 1), length);
    luaL_argcheck(lua, letters[at] != 'p', 1, "%p is not available to rules");
    if (letters[at] != '%' && ++argument <= lua_gettop(lua) && letters[at] == 's') {
      hide_address(lua, argument);
    }
  }
  return call_guarded(lua);
}

// The hook does not run inside a library's loop, and the next two can loop without using memory.
int repeat_string(lua_State* lua) {
  std::size_t length = 0;
  std::size_t separator_length = 0;
  luaL_checklstring(lua, 1, &length);
  luaL_checkinteger(lua, 2);
  luaL_optlstring(lua, 3, "", &separator_length);
  if (length + separator_length > 0) return call_guarded(lua);
  lua_pushliteral(lua, "");
  return 1;
}

int move_within_reason(lua_State* lua) {
  constexpr lua_Number most_elements = 1e8;
  luaL_argcheck(lua, luaL_checknumber(lua, 3) - luaL_checknumber(lua, 2) < most_elements, 3,
                "too many elements to move");
  return call_guarded(lua);
}

}  // namespace

void open_computing_libraries(lua_State* lua) {
  constexpr std::array<luaL_Reg, 5> libraries{{{LUA_GNAME, luaopen_base},
                                               {LUA_STRLIBNAME, luaopen_string},
                                               {LUA_TABLIBNAME, luaopen_table},
                                               {LUA_MATHLIBNAME, luaopen_math},
                                               {LUA_UTF8LIBNAME, luaopen_utf8}}};
  for (const luaL_Reg& library : libraries) {
    luaL_requiref(lua, library.name, library.func, 1);
    lua_pop(lua, 1);
  }
  remove_from_library(lua, LUA_GNAME, {"collectgarbage", "dofile", "load", "loadfile", "warn"});
  remove_from_library(lua, LUA_STRLIBNAME, {"dump"});
  remove_from_library(lua, LUA_MATHLIBNAME, {"random", "randomseed"});
  guard_function(lua, LUA_GNAME, "setmetatable", set_metatable_without_gc);
  lua_register(lua, "next", next_in_order);
  guard_function(lua, LUA_GNAME, "pairs", pairs_in_order);
  guard_function(lua, LUA_GNAME, "tostring", to_string_without_address);
  guard_function(lua, LUA_STRLIBNAME, "format", format_without_addresses);
  guard_function(lua, LUA_TABLIBNAME, "sort", sort_without_chance);
  guard_function(lua, LUA_STRLIBNAME, "rep", repeat_string);
  guard_function(lua, LUA_TABLIBNAME, "move", move_within_reason);
}

}  // namespace gamesum
