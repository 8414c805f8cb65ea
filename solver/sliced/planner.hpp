#pragma once

#include <optional>

#include "solver/sliced/shape.hpp"

namespace gamesum::sliced {

// The shape with the least estimated cost, or none if the engine cannot take the game. It depends
// on the game alone.
[[nodiscard]] std::optional<Shape> choose_shape(const Product& game);

}  // namespace gamesum::sliced
