// rules: a game that a Lua script describes. The term's named arguments are the script's globals.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <lua.hpp>

#include "base/text/spelling.hpp"
#include "graph/families/term_arguments.hpp"
#include "graph/rules/lua_game.hpp"

namespace gamesum {
namespace {

using Kind = Syntax::Kind;

// The text that reads back as `value`, with no needless blanks. It refuses what no script can take,
// long before there is an interpreter.
std::string checked_notation(const TermArguments& arguments, const Syntax& value, bool in_list) {
  if (value.kind == Kind::string) return string_notation(value.text);
  if (value.kind == Kind::list || value.kind == Kind::set) {
    std::vector<std::string> items;
    for (const Syntax& item : value.items) items.push_back(checked_notation(arguments, item, true));
    const std::string text = fmt::to_string(fmt::join(items, ","));
    return value.kind == Kind::list ? '[' + text + ']' : '{' + text + '}';
  }
  if (value.kind == Kind::range && in_list) {
    const std::int64_t first = arguments.integer(value.items[0]);
    if (arguments.integer(value.items[1]) < first) {
      arguments.fail(value, "this range is empty: its smaller end comes first");
    }
    return value.items[0].text + ".." + value.items[1].text;
  }
  const std::string word = value.kind == Kind::name ? folded_name(value.text) : "";
  if (value.kind == Kind::integer) {
    std::ignore = arguments.integer(value);
  } else if (value.kind != Kind::decimal && word != "true" && word != "false") {
    arguments.fail(value, "a script takes a number, a string in quotes, true, false or a list");
  }
  return value.text;
}

void push_value(lua_State* lua, const Syntax& value) {
  luaL_checkstack(lua, 2, nullptr);
  if (value.kind == Kind::string) {
    lua_pushlstring(lua, value.text.data(), value.text.size());
  } else if (value.kind == Kind::name) {
    lua_pushboolean(lua, folded_name(value.text) == "true" ? 1 : 0);
  } else if (value.is_word()) {
    if (lua_stringtonumber(lua, value.text.c_str()) == 0) lua_pushnil(lua);
  } else {
    lua_newtable(lua);
  }
  for (lua_Integer length = 0; const Syntax& item : value.items) {
    if (item.kind != Kind::range) {
      push_value(lua, item);
      lua_rawseti(lua, -2, ++length);
      continue;
    }
    const lua_Integer last = std::stoll(item.items[1].text);
    for (lua_Integer member = std::stoll(item.items[0].text);; ++member) {
      lua_pushinteger(lua, member);
      lua_rawseti(lua, -2, ++length);
      if (member == last) break;
    }
  }
}

ParsedTerm parse_rules(TermArguments& arguments) {
  const std::string& path = arguments.file_name(arguments.required("file"));
  std::vector<Syntax> named = arguments.others();
  std::ranges::sort(named, {}, &Syntax::text);
  std::string notation = "rules(" + string_notation(path);
  for (const Syntax& global : named) {
    notation += ',' + global.text + '=' + checked_notation(arguments, global.items[0], false);
  }
  const auto build = [path = arguments.path_of(path), named](const Resources& resources) {
    const auto set_globals = [&](lua_State* lua) {
      for (const Syntax& global : named) {
        push_value(lua, global.items[0]);
        lua_setglobal(lua, global.text.c_str());
      }
    };
    return explore_lua_game(path, set_globals, resources);
  };
  return {.notation = notation + ')', .build = build, .file = path};
}

}  // namespace

extern constexpr Family rules_family{"rules(file, ...)",
                                     "Your own game: a Lua script gives the start and the moves.",
                                     "rules(\"examples/cram.lua\", rows=3, cols=4)", parse_rules};

}  // namespace gamesum
