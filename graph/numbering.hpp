// The topological numbering of a game: from 1 by falling level, ties in position order, so that
// numbers rise along every arc.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/function_ref.hpp"
#include "graph/level_map.hpp"

namespace gamesum {

using LevelSizes = std::vector<std::uint64_t>;

// How many positions each level has, from level 0. It never enumerates the product.
[[nodiscard]] LevelSizes level_sizes(const LevelMap& levels, const BuildOptions& options = {});

// Visits every position, with its level, in the order of their numbers. With less memory it makes
// more passes.
void for_each_by_number(const LevelMap& levels, const LevelSizes& sizes,
                        const BuildOptions& options, FunctionRef<void(PositionId, Level)> visit);

}  // namespace gamesum
