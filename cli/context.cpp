#include "cli/context.hpp"

namespace gamesum::cli {
namespace {

// A smaller game gains less from more threads than a batch gains from running it beside others.
constexpr std::uint64_t positions_worth_all_cores = std::uint64_t{1} << 26;

}  // namespace

Context::Context(const Arguments& arguments, Host& host, bool wants_json)
    : host_(host), allowance_(host.allowance(arguments)), wants_json_(wants_json) {}

Resources Context::resources() const {
  return {.threads = allowance_.threads,
          .memory = allowance_.memory,
          .progress = [&host = host_](double share_done) { return host.progress(share_done); }};
}

Resources Context::resources(const Product& game) const {
  if (game.size() > positions_worth_all_cores) claim_all_cores();
  Resources rest = resources();
  rest.require(static_cast<double>(game.component_bytes()), "holding the game's terms");
  rest.memory -= game.component_bytes();
  return rest;
}

}  // namespace gamesum::cli
