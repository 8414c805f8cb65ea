#pragma once

#include <optional>

#include "solver/sliced/plan/shape.hpp"

namespace gamesum::sliced {

// The shape with the least estimated cost, or none if the engine cannot take the game. It depends
// on the game alone.
[[nodiscard]] std::optional<Shape> choose_shape(const Product& game);

// The slabs of a shape that an earlier planner chose. Their rows are resolved in the same way if
// that is still on offer, and otherwise in the best. None if they do not suit the game.
[[nodiscard]] std::optional<Shape> adopt_shape(const Product& game, Shape earlier);

}  // namespace gamesum::sliced
