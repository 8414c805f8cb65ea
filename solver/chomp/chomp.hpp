#pragma once

#include "solver/engine/engine.hpp"

namespace gamesum {

// A sieve for one term of Chomp with its ordinary moves, in normal or misère play.
[[nodiscard]] const Engine& chomp_engine();

}  // namespace gamesum
