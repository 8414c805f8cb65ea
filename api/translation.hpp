// Between the public types and those of graph/ and solver/.
#pragma once

#include "gamesum/solution.hpp"
#include "graph/notation/build_options.hpp"
#include "graph/product.hpp"
#include "solver/resources.hpp"
#include "solver/sinks/probe.hpp"

namespace gamesum {

struct GameAccess {
  [[nodiscard]] static Game game_of(Product product);
  [[nodiscard]] static const Product& product_of(const Game& game) { return *game.product_; }
};

[[nodiscard]] BuildOptions build_options_of(const Options& options);

// `held` is the memory that the game has taken already.
[[nodiscard]] Resources resources_of(const Options& options, std::uint64_t held);

[[nodiscard]] PositionId position_id_of(const Product& game, const Position& position);
[[nodiscard]] Position public_position_of(const Product& game, PositionId position);
[[nodiscard]] Answer answer_of(const Product& game, const Verdict& verdict);

}  // namespace gamesum
