#pragma once

#include <cstdint>
#include <span>

#include "graph/model/product.hpp"

namespace gamesum::bench {

// The serial solver that people write for a plain sum, as a baseline. `is_n` holds a zero byte for
// each position. Returns the number of P-positions.
[[nodiscard]] std::uint64_t sieve_bytes(const Product& game, std::span<char> is_n);

}  // namespace gamesum::bench
