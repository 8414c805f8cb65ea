#pragma once

struct lua_State;

namespace gamesum {

// Opens the base, string, table, math and utf8 libraries, less whatever reaches outside the
// interpreter, loads code, gives chance results or escapes the time limit.
void open_computing_libraries(lua_State* lua);

}  // namespace gamesum
