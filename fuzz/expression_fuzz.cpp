#include "fuzz/fuzz.hpp"
#include "graph/notation/notation.hpp"
#include "lab/expression/expression.hpp"

namespace gamesum::fuzz {

void try_input(std::string_view input) {
  static const Product game = parse_game("nim(2) + kayles(3) + nim(1)");
  const Expression expression(input, game);
  std::vector<PositionId> kept;
  std::vector<PositionId> true_alone;
  for (std::uint64_t index = 0; index < game.size(); index += 3) {
    kept.push_back(PositionId{index});
    if (expression.value_at(kept.back()) != 0) true_alone.push_back(kept.back());
  }
  expression.keep_where_true(kept);
  require(kept == true_alone, "a position has the same value in a vector as alone");
}

}  // namespace gamesum::fuzz
