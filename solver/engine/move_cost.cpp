#include "solver/engine/move_cost.hpp"

#include <algorithm>

namespace gamesum {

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

double slowness_of(const Term& term) {
  return term.component->splitting() != nullptr ? 6 : term.component->bar() ? 2 : 1;
}

double ranking_cycles(const Product& game) {
  constexpr double cycles_per_move = 20;  // with the passes that planning makes
  double cycles = 0;
  for (const Term& term : game.terms()) {
    if (slowness_of(term) == 1) continue;
    const auto size = static_cast<double>(term.component->size());
    cycles += size * moves_in(*term.component) * slowness_of(term) * cycles_per_move;
  }
  return cycles;
}

}  // namespace gamesum
