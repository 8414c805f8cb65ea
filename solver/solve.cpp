#include "solver/solve.hpp"

#include <array>

#include "solver/reference/reference.hpp"

namespace gamesum {

std::string_view name_of(Engine engine) {
  constexpr std::array<std::string_view, 4> names{"auto", "reference", "levels", "sliced"};
  return names.at(static_cast<std::size_t>(engine));
}

Forecast forecast(const Product& game, Engine /*engine*/, const Resources& /*resources*/) {
  return {Engine::reference, plain_layout(game), BitTable::bytes_for(game.size()),
          "The reference engine holds the whole table."};
}

void solve(const Product& game, const Forecast& forecast, const Resources& resources, Sinks sinks) {
  label_by_definition(game, resources).deliver(forecast.layout, resources, sinks);
}

BitTable solve_to_table(const Product& game, Engine engine, const Resources& resources) {
  const double table_bytes = BitTable::bytes_for(game.size());
  resources.require(table_bytes, "the whole table");
  Resources rest = resources;
  rest.memory -= static_cast<std::uint64_t>(table_bytes);
  BitTable table(game.size());
  BitTableSink sink(table);
  solve(game, forecast(game, engine, rest), rest, std::array<Sink*, 1>{&sink});
  return table;
}

}  // namespace gamesum
