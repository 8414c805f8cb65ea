// Operations on a slab's values, on the widest vectors that the processor has. They take whole
// words' worth of cells, 64 at a time.
#pragma once

#include <span>

#include "base/bits.hpp"
#include "solver/results/values.hpp"

namespace gamesum {

[[nodiscard]] std::uint32_t largest_of(const Values& values);

// Clears each bit whose value is an N-position's. P-positions have the Grundy value 0, and an even
// remoteness or, in misère play, an odd one.
void keep_p_positions(std::span<Word> words, const Values& values, Measure measure, bool misere);

}  // namespace gamesum
