#pragma once

#include <cstdint>

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/value_table.hpp"

namespace gamesum {

enum class Measure : std::uint8_t {
  grundy,      // the least value that no successor has; a misère sink has 1
  remoteness,  // the length of play when the winner hurries and the loser stalls; a sink has 0
};

// The value of every position, on the `levels` engine. The cells start narrow and widen when a
// value outgrows them, so TooLarge can come midway.
[[nodiscard]] ValueTable values_by_levels(const Product& game, Measure measure,
                                          const Resources& resources = {});

}  // namespace gamesum
