#include "solver/engine/whole_table.hpp"

#include <algorithm>

namespace gamesum {
namespace {

// The most among a few vertices, which errs on the side of the engines that work on words.
double moves_in(const Component& term) {
  constexpr Vertex samples = 4;
  constexpr double most_counted = 4096;
  double most = 0;
  for (Vertex sample = 0; sample < samples; ++sample) {
    double moves = 0;
    term.any_successor(term.size() - 1 - term.size() / samples * sample,
                       [&](Vertex) { return ++moves == most_counted; });
    most = std::max(most, moves);
  }
  return most;
}

}  // namespace

std::optional<Forecast> WholeTableEngine::forecast(const Product& game, Cuts /*cuts*/,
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
  const Layout layout = stored_layout(game);
  return Forecast{layout, work * cycles_per_move(),
                  bytes(game) + layout.bytes_of_slabs(resources.thread_count()),
                  "It holds the whole table, at one bit a position."};
}

}  // namespace gamesum
