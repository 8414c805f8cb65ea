#pragma once

#include "solver/engine/engine.hpp"
#include "solver/sliced/plan/shape.hpp"

namespace gamesum {

// Labels whole words of positions at a time, in slabs that fit a core's cache: docs/sliced.md.
[[nodiscard]] const Engine& sliced_engine();

// For a sweep of this shape, such as one that a checkpoint names.
[[nodiscard]] Forecast sweep_forecast(const Product& game, sliced::Shape shape,
                                      const Resources& resources);

}  // namespace gamesum
