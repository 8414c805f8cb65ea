// Every move lowers a position's index, so |X| - index is a topological numbering, and rising
// index is its reverse: a position's successors are labelled before it is.
#include "solver/reference/reference.hpp"

namespace gamesum {

BitTable label_by_definition(const Product& game, const Resources& resources) {
  constexpr std::uint64_t positions_between_reports = 256;
  resources.require(BitTable::bytes_for(game.size()), "the reference engine");
  BitTable table(game.size());
  for (std::uint64_t index = 0; index < game.size(); ++index) {
    if (index % positions_between_reports == 0) {
      resources.report(static_cast<double>(index) / static_cast<double>(game.size()));
    }
    const PositionId position{index};
    const bool wins = game.any_successor(position, [&](PositionId to) { return table.is_p(to); }) ||
                      (game.play().misere && game.is_sink(position));
    if (!wins) table.set_p(position);
  }
  return table;
}

const Engine& reference_engine() {
  static const class : public WholeTableEngine {
    BitTable label(const Product& game, const Resources& resources) const override {
      return label_by_definition(game, resources);
    }
    double bytes(const Product& game) const override { return BitTable::bytes_for(game.size()); }
    double cycles_per_move() const override { return 30; }
  } engine;
  return engine;
}

}  // namespace gamesum
