#pragma once

#include "solver/engine/engine.hpp"

namespace gamesum {

// Labels a game on multisets of heaps, beside small terms or a pass, a word of multisets at a time.
[[nodiscard]] const Engine& splitting_engine();

}  // namespace gamesum
