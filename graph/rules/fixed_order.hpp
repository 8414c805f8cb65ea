// Stand-ins for what in Lua follows hashes, addresses or the clock, and so differs from run to run.
#pragma once

struct lua_State;

namespace gamesum {

// `next`, in the order of the keys: false, true, numbers and strings as they sort, then tables and
// functions as they were made.
int next_in_order(lua_State* lua);

// `table.sort`, which leaves ties as they stand.
int sort_stably(lua_State* lua);

// Replaces a table or a function that has no __tostring by text such as "table: 12".
void hide_address(lua_State* lua, int index);

}  // namespace gamesum
