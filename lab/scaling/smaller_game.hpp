#pragma once

#include <cstdint>

#include "graph/model/product.hpp"

namespace gamesum::scaling {

// A game of the same kind with about so many positions: each axis is cut short by one factor. A
// graph keeps its lowest vertices, which no move leaves. It is the game itself if that is no
// larger.
[[nodiscard]] Product smaller_game(const Product& game, std::uint64_t positions);

}  // namespace gamesum::scaling
