#pragma once

#include "graph/product.hpp"
#include "solver/bit_table.hpp"
#include "solver/resources.hpp"

namespace gamesum {

// Labels every position by the definition, on one thread. The other engines are tested against it.
[[nodiscard]] BitTable label_by_definition(const Product& game, const Resources& resources = {});

}  // namespace gamesum
