#include "graph/rules/explore.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <lua.hpp>
#include <numeric>

#include "base/limits.hpp"
#include "base/text/text_file.hpp"
#include "base/units.hpp"
#include "graph/rules/position_key.hpp"
#include "graph/rules/sandbox.hpp"

namespace gamesum {
namespace {

// The positions by their keys, in the order of discovery, which puts the start first.
struct Explored {
  NameList keys;
  std::vector<Arc> arcs;
};

std::string abridged_position(std::string_view key) {
  constexpr std::size_t shown = 60;
  std::string name = position_name(key);
  if (name.size() <= shown) return name;
  name.resize(shown);
  while (!is_utf8(name)) name.pop_back();
  return name + "...";
}

// A breadth-first search, whose queue is the list of keys itself.
class LuaExplorer {
 public:
  LuaExplorer(const std::string& path, const Resources& resources)
      : path_(path), place_(path), resources_(resources), sandbox_(path, resources) {}

  Explored explore(FunctionRef<void(lua_State*)> set_globals) && {
    try {
      sandbox_.run([&](lua_State* lua) {
        set_globals(lua);
        run_script(lua);
        for (from_ = 0; *from_ < found_.keys.size(); ++*from_) add_moves(lua, *from_);
      });
    } catch (const BadInput& error) {
      if (!from_) throw;
      throw BadInput(fmt::format("{} (at the position {})", error.what(),
                                 abridged_position(found_.keys[*from_])));
    }
    return std::move(found_);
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
    take_position(lua, "start is");
    lua_Debug moves{};
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &moves);
    if (moves.linedefined > 0) place_ = fmt::format("{}:{}", path_, moves.linedefined);
  }

  void add_moves(lua_State* lua, std::uint32_t from) {
    sandbox_.restart_clock();
    lua_pushvalue(lua, -1);
    push_position(lua, found_.keys[from]);
    lua_call(lua, 1, 1);
    const auto count = lua_list_length(lua);
    if (!count) fail("moves must return a list of positions, which is {} where there is no move");
    for (lua_Integer move = 1; move <= *count; ++move) {
      lua_rawgeti(lua, -1, move);
      found_.arcs.push_back({from, take_position(lua, "moves returned a list with")});
    }
    lua_pop(lua, 1);
    check_size();
  }

  // The number of the position that it pops.
  std::uint32_t take_position(lua_State* lua, std::string_view what) {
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
    return index_.find_or_add(found_.keys, key_);
  }

  void check_size() {
    constexpr std::uint64_t moves_per_position = 20;
    const std::uint64_t most = std::min(resources_.lua.positions, limits::vertices);
    const std::uint64_t positions = found_.keys.size();
    const std::uint64_t moves = found_.arcs.size();
    if (positions > most) fail_as_endless(with_commas(most) + " positions");
    if (moves > most * moves_per_position) {
      fail_as_endless(with_commas(most * moves_per_position) + " moves");
    }
    // A growing array is briefly held twice, and a name takes up to four times its key.
    const std::uint64_t bytes = Digraph::bytes_to_build(positions, moves, 4 * found_.keys.bytes()) +
                                moves * sizeof(Arc) / 2 + 2 * index_.bytes();
    sandbox_.set_bytes_outside(bytes);
    if (bytes + sandbox_.bytes() <= resources_.memory) return;
    throw TooLarge(
        fmt::format("{} needs more than the {} of memory that is available: it has {} "
                    "positions and {} moves so far",
                    path_, bytes_text(static_cast<double>(resources_.memory)),
                    with_commas(positions), with_commas(moves)));
  }

  [[noreturn]] void fail_as_endless(const std::string& limit) const {
    throw TooLarge(fmt::format(
        "{} passes the limit of {}, having come as far as the position {}; is the game endless? "
        "--lua-positions raises the limit",
        path_, limit, abridged_position(found_.keys[found_.keys.size() - 1])));
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw BadInput(fmt::format("{}: {}", place_, cause));
  }

  const std::string& path_;
  std::string place_;  // the file and, once it is known, the line where `moves` begins
  const Resources& resources_;
  LuaSandbox sandbox_;
  Explored found_;
  NameIndex index_;
  std::string key_;
  std::optional<std::uint32_t> from_;  // the position whose moves are being found
};

// Only positions of different kinds can be spelt alike. The empty list gives way to {0} and 0.
NameList names_in_order(const NameList& keys, std::span<const std::uint32_t> order,
                        const std::string& path) {
  const auto spelt_zero = [&](std::uint32_t key) { return position_name(keys[key]) == "0"; };
  NameList names;
  NameIndex index;
  for (const std::uint32_t key : order) {
    const bool gives_way =
        is_empty_list_key(keys[key]) && std::ranges::count_if(order, spelt_zero) > 1;
    const std::string name = gives_way ? "{}" : position_name(keys[key]);
    const std::uint32_t before = names.size();
    if (index.find_or_add(names, name) == before) continue;
    throw BadInput(fmt::format(
        "{}: two positions of different types are both spelt '{}'; keep to integers, strings or "
        "lists",
        path, abridged_position(keys[key])));
  }
  return names;
}

// Sorting makes the result the same in whatever order the script lists its moves.
ArcList in_sorted_order(Explored found, const std::string& path, const Resources& resources) {
  std::vector<std::uint32_t> order(found.keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::uint32_t key) { return found.keys[key]; });
  resources.poll();
  std::vector<std::uint32_t> ranks(order.size());
  for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  for (Arc& arc : found.arcs) arc = {ranks[arc.from], ranks[arc.to]};
  return {names_in_order(found.keys, order, path), std::move(found.arcs), ranks[0]};
}

}  // namespace

std::shared_ptr<const Digraph> explore_lua_game(const std::string& path,
                                                FunctionRef<void(lua_State*)> set_globals,
                                                const Resources& resources) {
  Explored found = LuaExplorer(path, resources).explore(set_globals);
  ArcList graph = in_sorted_order(std::move(found), path, resources);
  resources.poll();
  return std::make_shared<const Digraph>(std::move(graph), path);
}

}  // namespace gamesum
