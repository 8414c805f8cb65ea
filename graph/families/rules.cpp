// rules: a game that a Lua script describes. The term's named arguments are the script's globals.
#include <algorithm>
#include <lua.hpp>

#include "base/text/spelling.hpp"
#include "graph/families/parsed_term.hpp"
#include "graph/families/term_arguments.hpp"
#include "graph/rules/lua_game.hpp"

namespace gamesum {
namespace {

// Pushes a value for the script. The notation is checked long before there is an interpreter.
using PushValue = std::function<void(lua_State*)>;

PushValue lua_value(const TermArguments& arguments, const Syntax& value);

// Appends to the list on top of the stack.
PushValue lua_list_items(const TermArguments& arguments, const Syntax& item) {
  const auto append = [](lua_State* lua) {
    lua_rawseti(lua, -2, static_cast<lua_Integer>(lua_rawlen(lua, -2)) + 1);
  };
  if (item.kind != Syntax::Kind::range) {
    return [append, push = lua_value(arguments, item)](lua_State* lua) {
      push(lua);
      append(lua);
    };
  }
  const std::int64_t first = arguments.integer(item.items[0]);
  const std::int64_t last = arguments.integer(item.items[1]);
  if (last < first) arguments.fail(item, "this range is empty: its smaller end comes first");
  return [=](lua_State* lua) {
    for (lua_Integer member = first;; ++member) {
      lua_pushinteger(lua, member);
      append(lua);
      if (member == last) return;
    }
  };
}

PushValue lua_list(const TermArguments& arguments, const Syntax& value) {
  std::vector<PushValue> items;
  items.reserve(value.items.size());
  for (const Syntax& item : value.items) items.push_back(lua_list_items(arguments, item));
  return [items = std::move(items)](lua_State* lua) {
    luaL_checkstack(lua, 2, nullptr);
    lua_newtable(lua);
    for (const PushValue& append : items) append(lua);
  };
}

PushValue lua_value(const TermArguments& arguments, const Syntax& value) {
  const std::string word = value.kind == Syntax::Kind::name ? folded_name(value.text) : "";
  if (word == "true" || word == "false") {
    return [truth = word == "true"](lua_State* lua) { lua_pushboolean(lua, truth ? 1 : 0); };
  }
  switch (value.kind) {
    case Syntax::Kind::integer:
      return [number = arguments.integer(value)](lua_State* lua) { lua_pushinteger(lua, number); };
    case Syntax::Kind::decimal:
      return [text = value.text](lua_State* lua) {
        if (lua_stringtonumber(lua, text.c_str()) == 0) lua_pushnil(lua);
      };
    case Syntax::Kind::string:
      return
          [text = value.text](lua_State* lua) { lua_pushlstring(lua, text.data(), text.size()); };
    case Syntax::Kind::list:
    case Syntax::Kind::set:
      return lua_list(arguments, value);
    default:
      arguments.fail(value, "a script takes a number, a string in quotes, true, false or a list");
  }
}

ParsedTerm parse_rules(TermArguments& arguments) {
  const std::string& path = arguments.file_name(arguments.required("file"));
  std::vector<Syntax> named = arguments.others();
  std::ranges::sort(named, {}, &Syntax::text);
  std::string notation = "rules(" + string_notation(path);
  std::vector<std::pair<std::string, PushValue>> globals;
  for (const Syntax& argument : named) {
    notation += ',' + syntax_notation(argument);
    globals.emplace_back(argument.text, lua_value(arguments, argument.items.front()));
  }
  const auto build = [path = arguments.path_of(path), globals](const Resources& resources) {
    const auto set_globals = [&](lua_State* lua) {
      for (const auto& [name, push] : globals) {
        push(lua);
        lua_setglobal(lua, name.c_str());
      }
    };
    return explore_lua_game(path, set_globals, resources);
  };
  return {.notation = notation + ')',
          .footprint = [] { return Footprint{.exact = false}; },
          .build = build,
          .file = path};
}

}  // namespace

extern constexpr Family rules_family{"rules(file, ...)",
                                     "Your own game: a Lua script gives the start and the moves.",
                                     "rules(\"examples/cram.lua\", rows=3, cols=4)", parse_rules};

}  // namespace gamesum
