#include "cli/framework/context.hpp"

namespace gamesum::cli {
namespace {

// A smaller game gains less from more threads than a batch gains from running it beside others.
constexpr std::uint64_t positions_worth_all_cores = std::uint64_t{1} << 26;

LuaLimits lua_limits_of(const Arguments& arguments) {
  LuaLimits limits;
  if (const auto seconds = arguments.real("--lua-seconds")) limits.seconds = *seconds;
  if (const auto positions = arguments.number("--lua-positions", 1)) limits.positions = *positions;
  if (const auto memory = arguments.bytes("--lua-memory")) limits.memory = *memory;
  return limits;
}

}  // namespace

Context::Context(const Arguments& arguments, Host& host, bool wants_json)
    : host_(host),
      allowance_(host.allowance(arguments)),
      lua_(lua_limits_of(arguments)),
      wants_json_(wants_json) {}

Resources Context::resources() const {
  return {.threads = allowance_.threads,
          .memory = allowance_.memory,
          .progress = [&host = host_](double share_done) { return host.progress(share_done); },
          .notices = [&host = host_](std::string_view line) { host.notice(line); },
          .lua = lua_};
}

Resources Context::resources(const Product& game) const {
  if (game.size() > positions_worth_all_cores) claim_all_cores();
  Resources rest = resources();
  rest.require(static_cast<double>(game.component_bytes()), "holding the game's terms");
  rest.memory -= game.component_bytes();
  return rest;
}

}  // namespace gamesum::cli
