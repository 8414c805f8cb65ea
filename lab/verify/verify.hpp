#pragma once

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/bit_table.hpp"

namespace gamesum {

// The positions whose claimed label breaks the rule: P exactly if no move leads to a P, except that
// a misère sink is N. Only one labelling obeys it everywhere, so no such position means a proof.
[[nodiscard]] BitTable find_violations(const Product& game, const BitTable& claimed,
                                       const Resources& resources = {});

// The memory that this takes, apart from the claimed table.
[[nodiscard]] double verify_bytes(const Product& game);

}  // namespace gamesum
