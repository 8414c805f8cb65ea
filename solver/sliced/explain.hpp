#pragma once

#include <string>

#include "solver/sliced/run/schedule.hpp"

namespace gamesum::sliced {

// The layout, its estimated cost and the schedule, in lines for a person.
[[nodiscard]] std::string explain(const Schedule& schedule);

// Why a game has no shape, as a clause.
[[nodiscard]] const char* obstacle(const Product& game, Measure measure);

}  // namespace gamesum::sliced
