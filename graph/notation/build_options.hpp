#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <string_view>

namespace gamesum {

// What stops a script that would never end. Messages name the flag that raises each.
struct LuaLimits {
  double seconds = 5;                    // --lua-seconds: processor time in one call
  std::uint64_t positions = 10'000'000;  // --lua-positions; it allows 20 times as many moves
  std::uint64_t memory = 1'000'000'000;  // --lua-memory: bytes in the script's own values
};

// What building a game's components may use.
struct BuildOptions {
  std::uint64_t memory = std::numeric_limits<std::uint64_t>::max();
  LuaLimits lua;
  std::filesystem::path folder;  // relative paths start here; empty for the working folder

  std::function<bool()> keep_going;             // called often; false stops the work
  std::function<void(std::string_view)> print;  // takes each line that a script prints

  // Throws Cancelled if `keep_going` says so.
  void poll() const;

  // Throws TooLarge, naming `what` and both sizes, if `bytes` is more than `memory`.
  void require(double bytes, std::string_view what) const;
};

}  // namespace gamesum
