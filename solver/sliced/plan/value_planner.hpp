#pragma once

#include <optional>

#include "solver/sliced/plan/cost.hpp"

namespace gamesum::sliced {

// As `choose_shape`, for values.
[[nodiscard]] std::optional<Shape> choose_value_shape(const CostModel& model, Measure measure,
                                                      unsigned cores,
                                                      const std::optional<Layout>& grid = {},
                                                      std::uint64_t memory = UINT64_MAX);

// The shapes of one position a slab, or as few as the moves allow: one for each choice of sheet.
[[nodiscard]] std::vector<Shape> smallest_value_shapes(const Product& game, Measure measure);

// Whether it is one of those, grown.
[[nodiscard]] bool is_sound_for_values(const Product& game, const Shape& shape);

}  // namespace gamesum::sliced
