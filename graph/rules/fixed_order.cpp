// A walk through a table sorts its keys once, at the second step, and keeps that list until the
// walk ends or another begins. The list's entry 0 is the place of the key that was given last.
#include "graph/rules/fixed_order.hpp"

#include <algorithm>
#include <lua.hpp>
#include <numeric>
#include <span>

#include "graph/rules/sandbox.hpp"

namespace gamesum {
namespace {

// Whether the value below the top of the stack comes before the one on top.
using Precedes = bool (*)(lua_State*);

bool key_precedes(lua_State* lua) {
  const int type = lua_type(lua, -2);
  if (type != lua_type(lua, -1)) return type < lua_type(lua, -1);
  if (type == LUA_TBOOLEAN) return lua_toboolean(lua, -2) < lua_toboolean(lua, -1);
  if (type == LUA_TNUMBER || type == LUA_TSTRING) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
  const std::uint64_t first = LuaSandbox::serial_number(lua, -2);
  const std::uint64_t second = LuaSandbox::serial_number(lua, -1);
  if (first == second && lua_rawequal(lua, -2, -1) == 0) {
    luaL_error(lua, "library functions have no fixed order as keys; use their names");
  }
  return first < second;
}

bool entry_precedes(lua_State* lua) {
  if (lua_isnil(lua, 2)) return lua_compare(lua, -2, -1, LUA_OPLT) != 0;
  lua_pushvalue(lua, 2);
  lua_insert(lua, -3);
  lua_call(lua, 2, 1);
  return lua_toboolean(lua, -1) != 0;
}

// A merge sort by hand: std::stable_sort can run out of bounds if the script's order is no order.
// It leaves its work on the stack.
void sort_list(lua_State* lua, int list, Precedes precedes) {
  const int top = lua_gettop(lua);
  const std::size_t length = lua_rawlen(lua, list);
  auto* const room = static_cast<int*>(lua_newuserdatauv(lua, 2 * length * sizeof(int), 0));
  std::span places(room, length);
  std::span merged(room + length, length);
  std::iota(places.begin(), places.end(), 1);
  const auto less = [&](int first, int second) {
    lua_settop(lua, top + 1);
    lua_rawgeti(lua, list, first);
    lua_rawgeti(lua, list, second);
    return precedes(lua);
  };
  if (std::ranges::is_sorted(places, less)) return;
  for (std::size_t run = 1; run < length; run *= 2, std::swap(places, merged)) {
    const auto at = [&](std::size_t place) { return places.data() + std::min(place, length); };
    for (std::size_t first = 0; first < length; first += 2 * run) {
      std::merge(at(first), at(first + run), at(first + run), at(first + 2 * run), &merged[first],
                 less);
    }
  }
  lua_createtable(lua, static_cast<int>(length), 0);
  for (int place = 1; const int source : places) {
    lua_rawgeti(lua, list, source);
    lua_rawseti(lua, -2, place++);
  }
  for (const int place : places) {
    lua_rawgeti(lua, -1, place);
    lua_rawseti(lua, list, place);
  }
}

// The stack of `next_in_order`.
enum Slot : int { walked = 1, last_key, all_walks, sorted_keys };

// The sorted keys of each table that is being walked. It does not keep the tables alive.
void push_walks(lua_State* lua) {
  if (luaL_getsubtable(lua, LUA_REGISTRYINDEX, "walks") != 0) return;
  lua_createtable(lua, 0, 1);
  lua_pushliteral(lua, "k");
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
}

// Pops the list of keys, or nil.
void keep_for_walk(lua_State* lua) {
  lua_pushvalue(lua, walked);
  lua_insert(lua, -2);
  lua_rawset(lua, all_walks);
}

void push_least_key(lua_State* lua) {
  lua_pushnil(lua);
  for (lua_pushnil(lua); lua_next(lua, walked) != 0;) {
    lua_pop(lua, 1);
    if (lua_isnil(lua, -2) || !key_precedes(lua)) lua_copy(lua, -1, -2);
  }
}

void push_sorted_keys(lua_State* lua) {
  lua_pushvalue(lua, walked);
  if (lua_rawget(lua, all_walks) != LUA_TNIL) return;
  lua_pop(lua, 1);
  lua_createtable(lua, static_cast<int>(lua_rawlen(lua, walked)), 1);
  lua_Integer count = 0;
  for (lua_pushnil(lua); lua_next(lua, walked) != 0;) {
    lua_copy(lua, -2, -1);
    lua_rawseti(lua, sorted_keys, ++count);
  }
  sort_list(lua, sorted_keys, key_precedes);
  lua_settop(lua, sorted_keys);
  lua_pushvalue(lua, sorted_keys);
  keep_for_walk(lua);
}

// The place of the first key after `last_key`, which may have been cleared since.
lua_Integer place_after_last_key(lua_State* lua) {
  lua_rawgeti(lua, sorted_keys, 0);
  lua_Integer place = lua_tointeger(lua, -1);
  lua_rawgeti(lua, sorted_keys, place);
  if (lua_rawequal(lua, -1, last_key) != 0) return place + 1;
  lua_pushvalue(lua, last_key);
  for (place = 1; lua_rawgeti(lua, sorted_keys, place) != LUA_TNIL && !key_precedes(lua); ++place) {
    lua_pop(lua, 1);
  }
  return place;
}

// Pushes the value of the key on top of the stack, and says whether it has one.
bool push_value(lua_State* lua) {
  lua_pushvalue(lua, -1);
  return lua_rawget(lua, walked) != LUA_TNIL;
}

}  // namespace

int next_in_order(lua_State* lua) {
  luaL_checktype(lua, walked, LUA_TTABLE);
  lua_settop(lua, last_key);
  push_walks(lua);
  const bool begins = lua_isnil(lua, last_key);
  if (!begins) {
    push_sorted_keys(lua);
    for (lua_Integer place = place_after_last_key(lua);
         lua_rawgeti(lua, sorted_keys, place) != LUA_TNIL; ++place) {
      lua_pushinteger(lua, place);
      lua_rawseti(lua, sorted_keys, 0);
      if (push_value(lua)) return 2;
      lua_pop(lua, 2);
    }
  }
  lua_pushnil(lua);
  keep_for_walk(lua);
  if (begins) push_least_key(lua);
  return push_value(lua) ? 2 : 1;  // or else one nil
}

int sort_stably(lua_State* lua) {
  lua_settop(lua, 2);
  if (!lua_isnil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  sort_list(lua, 1, entry_precedes);
  return 0;
}

void hide_address(lua_State* lua, int index) {
  if (!lua_istable(lua, index) && !lua_isfunction(lua, index)) return;
  if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
    lua_pop(lua, 1);
    return;
  }
  lua_pushfstring(lua, "%s: %I", luaL_typename(lua, index),
                  static_cast<lua_Integer>(LuaSandbox::serial_number(lua, index)));
  lua_replace(lua, index);
}

}  // namespace gamesum
