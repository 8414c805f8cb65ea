#pragma once

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/engine/whole_table.hpp"

namespace gamesum {

// Labels every position by the definition, on one thread. The other engines are tested against it.
[[nodiscard]] BitTable label_by_definition(const Product& game, const Resources& resources = {});

// The same for Grundy values or remoteness.
[[nodiscard]] ValueTable values_by_definition(const Product& game, Measure measure,
                                              const Resources& resources = {});

[[nodiscard]] const Engine& reference_engine();

}  // namespace gamesum
