#pragma once

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/engine/whole_table.hpp"

namespace gamesum {

// Labels every position of any game, in parallel across positions that no move joins.
[[nodiscard]] BitTable label_by_levels(const Product& game, const Resources& resources = {});

[[nodiscard]] const Engine& levels_engine();

}  // namespace gamesum
