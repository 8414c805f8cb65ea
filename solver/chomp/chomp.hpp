// The sliced engine's method for Chomp, whose boards are no box.
#pragma once

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/consumer.hpp"

namespace gamesum {

// Whether the game is one term of Chomp with its ordinary moves, in normal or misère play.
[[nodiscard]] bool is_lone_chomp(const Product& game);

// The memory that `solve_lone_chomp` needs.
[[nodiscard]] double lone_chomp_bytes(const Product& game, const Resources& resources);

// Labels every board, 64 at a time, and hands the slabs of `plain_layout(game)` to the consumers.
void solve_lone_chomp(const Product& game, const Resources& resources, Consumers consumers);

}  // namespace gamesum
