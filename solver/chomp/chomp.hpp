#pragma once

#include "solver/engine/engine.hpp"

namespace gamesum {

// A sieve for a term of Chomp beside small terms or a pass, in normal or misère play.
[[nodiscard]] const Engine& chomp_engine();

// The same, but it takes only Chomp alone.
[[nodiscard]] const Engine& lone_chomp_engine();

}  // namespace gamesum
