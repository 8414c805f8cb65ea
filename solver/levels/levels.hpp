#pragma once

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/bit_table.hpp"

namespace gamesum {

// Labels every position of any game, in parallel across positions that no move joins.
[[nodiscard]] BitTable label_by_levels(const Product& game, const Resources& resources = {});

// The memory that `label_by_levels` needs, its result included.
[[nodiscard]] double levels_bytes(const Product& game);

}  // namespace gamesum
