#include "cli/framework/context.hpp"

namespace gamesum::cli {

Context::Context(const Arguments& arguments, Host& host, bool wants_json)
    : host_(host), allowance_(host.allowance(arguments)), wants_json_(wants_json) {
  lua_.seconds = arguments.real("--lua-seconds").value_or(lua_.seconds);
  lua_.positions = arguments.number("--lua-positions", 1).value_or(lua_.positions);
  lua_.memory = arguments.bytes("--lua-memory").value_or(lua_.memory);
}

Resources Context::resources() const {
  return {.threads = allowance_.threads,
          .memory = allowance_.memory,
          .progress = [&host = host_](double share_done) { return host.progress(share_done); },
          .notices = [&host = host_](std::string_view line) { host.notice(line); },
          .lua = lua_};
}

Resources Context::resources(const Product& game) const {
  // A smaller game gains less from more threads than a batch gains from running it beside others.
  constexpr std::uint64_t positions_worth_all_cores = std::uint64_t{1} << 26;
  if (game.size() > positions_worth_all_cores) claim_all_cores();
  Resources rest = resources();
  rest.require(static_cast<double>(game.component_bytes()), "holding the game's terms");
  rest.memory -= game.component_bytes();
  return rest;
}

}  // namespace gamesum::cli
