#pragma once

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/value_table.hpp"

namespace gamesum::levels {

// The cells widen when a value outgrows them, so TooLarge can come midway.
[[nodiscard]] ValueTable values_of(const Product& game, Measure measure,
                                   const Resources& resources);

}  // namespace gamesum::levels
