#pragma once

#include <optional>

#include "solver/sliced/plan/cost.hpp"

namespace gamesum::sliced {

// The shape with the least estimated cost on so many cores, or none if the engine cannot take the
// game. Given a `grid`, its slabs are made of whole slabs of that.
[[nodiscard]] std::optional<Shape> choose_shape(const CostModel& model, unsigned cores,
                                                const std::optional<Layout>& grid = {},
                                                const Shape* for_fewer_cores = nullptr);

// The slabs of a shape that an earlier planner chose. Their rows are resolved in the same way if
// that is still on offer, and otherwise in the best. None if they do not suit the game.
[[nodiscard]] std::optional<Shape> adopt_shape(const Product& game, Shape earlier);

}  // namespace gamesum::sliced
