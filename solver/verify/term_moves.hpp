#pragma once

#include <cstddef>

#include "graph/product.hpp"
#include "solver/bit_table.hpp"
#include "solver/resources.hpp"

namespace gamesum {

// Adds to `sources` each position from which a move in `term` alone leads into `targets`.
void add_term_predecessors(const Product& game, std::size_t term, const BitTable& targets,
                           BitTable& sources, const Resources& resources);

}  // namespace gamesum
