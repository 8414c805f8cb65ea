#include "solver/engine/whole_table.hpp"

#include <algorithm>

#include "graph/numbering/level_map.hpp"
#include "solver/engine/move_cost.hpp"

namespace gamesum {

std::optional<Forecast> WholeTableEngine::forecast(const Product& game, Request request,
                                                   const Resources& resources) const {
  constexpr double moves_to_start = 1e4;  // the threads and the table cost about as much
  constexpr double moves_to_reach_a_position = 10;
  double moves = 1;
  for (const Term& term : game.terms()) {
    const double own = moves_in(*term.component);
    moves += game.terms_per_move().most > 1 ? moves * own : own;
  }
  const double work =
      moves_to_start + static_cast<double>(game.size()) * (moves_to_reach_a_position + moves);
  const Layout layout = stored_layout(game, request.measure);
  const double slabs = layout.bytes_of_slabs(resources.thread_count());
  if (request.measure == Measure::outcome) {
    return Forecast{layout, work * cycles_per_move() + ranking_cycles(game), bytes(game) + slabs,
                    "It holds the whole table, at one bit a position."};
  }
  // A Grundy value is at most the number of moves, and a remoteness at most the level.
  const std::uint64_t largest = request.measure == Measure::grundy
                                    ? static_cast<std::uint64_t>(std::min(moves, 1e9))
                                    : level_count(game).value_or(UINT16_MAX);
  const unsigned cell = cell_bytes_for(largest);
  const double while_widening = ValueTable::bytes_for(game.size(), cell + cell / 2);
  const double slowness = slowness_of(std::ranges::max(game.terms(), {}, slowness_of));
  return Forecast{.layout = layout,
                  .cycles = work * slowness * cycles_per_move() + ranking_cycles(game),
                  .bytes = bytes(game) + while_widening + slabs * (1 + 8 * cell),
                  .explanation = "It holds the whole table, in cells that widen as values grow.",
                  .measure = request.measure};
}

void WholeTableEngine::run(const Product& game, const Forecast& forecast,
                           const Resources& resources, Consumers consumers) const {
  if (forecast.measure == Measure::outcome) {
    return label(game, resources).deliver(forecast.layout, resources, consumers);
  }
  const ValueTable table = values(game, forecast.measure, resources.less(bytes(game)));
  table.outcomes(forecast.measure, game.play().misere)
      .deliver(forecast.layout, resources, consumers, table.values());
}

}  // namespace gamesum
