#pragma once

#include "solver/engine/engine.hpp"

namespace gamesum {

// On this machine. The first call takes a few milliseconds to time it.
[[nodiscard]] double estimated_seconds(const Product& game, const Forecast& forecast,
                                       const Resources& resources);

// Gives the user the forecast's warning, if it has one, with the time to expect.
void warn_if_slow(const Product& game, const Forecast& forecast, const Resources& resources);

}  // namespace gamesum
