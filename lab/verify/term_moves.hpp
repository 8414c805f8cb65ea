#pragma once

#include <cstddef>

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/bit_table.hpp"

namespace gamesum {

// Adds to `sources` each position from which a move in `term` alone leads into `targets`.
void add_term_predecessors(const Product& game, std::size_t term, const BitTable& targets,
                           BitTable& sources, const Resources& resources);

}  // namespace gamesum
