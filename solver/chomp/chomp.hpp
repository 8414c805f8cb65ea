// The sliced engine's method for Chomp, whose boards are no box.
#pragma once

#include "graph/product.hpp"
#include "solver/bit_table.hpp"
#include "solver/resources.hpp"

namespace gamesum {

// Whether the game is one term of Chomp with its ordinary moves, in normal or misère play.
[[nodiscard]] bool is_lone_chomp(const Product& game);

// The memory that `label_lone_chomp` needs, its result included.
[[nodiscard]] double lone_chomp_bytes(const Product& game);

// Labels every board, 64 at a time, on one thread.
[[nodiscard]] BitTable label_lone_chomp(const Product& game, const Resources& resources = {});

}  // namespace gamesum
