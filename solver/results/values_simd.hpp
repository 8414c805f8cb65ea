// Operations on a slab's values, on the widest vectors that the processor has. They take whole
// words' worth of cells, 64 at a time.
#pragma once

#include <span>

#include "base/bits.hpp"
#include "solver/results/values.hpp"

namespace gamesum {

[[nodiscard]] std::uint32_t largest_of(const Values& values);

// The values that have these `bits` under this `mask`.
struct ValuePattern {
  std::uint32_t bits = 0;
  std::uint32_t mask = UINT32_MAX;

  [[nodiscard]] constexpr bool matches(std::uint32_t value) const { return (value & mask) == bits; }
};

// P-positions have the Grundy value 0, and an even remoteness or, in misère play, an odd one.
[[nodiscard]] constexpr ValuePattern p_values(Measure measure, bool misere) {
  return measure == Measure::remoteness ? ValuePattern{misere ? 1U : 0U, 1} : ValuePattern{0};
}

// Clears each bit whose value does not match.
void keep_matches(std::span<Word> words, const Values& values, ValuePattern pattern);

// A value is counted in several places, so that equal neighbours do not wait for each other.
inline constexpr std::size_t tallies_per_value = 4;

// Adds each value to one of its tallies, which lie side by side. None is above `largest`.
void tally_values(const Values& values, std::uint32_t largest, std::span<std::uint32_t> tallies);

}  // namespace gamesum
