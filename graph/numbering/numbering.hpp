// The topological numbering of a game: from 1 by falling level, ties in position order, so that
// numbers rise along every arc.
#pragma once

#include "base/function_ref.hpp"
#include "graph/numbering/level_map.hpp"
#include "graph/numbering/level_sizes.hpp"

namespace gamesum {

// Visits every position, with its level, in the order of their numbers. With less memory it makes
// more passes.
void for_each_by_number(const LevelMap& levels, const LevelSizes& sizes, const Resources& resources,
                        FunctionRef<void(PositionId, Level)> visit);

}  // namespace gamesum
