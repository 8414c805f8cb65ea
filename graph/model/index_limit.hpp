// How many positions a 64-bit index allows, and the refusal of more.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace gamesum {

inline constexpr std::uint64_t most_in_game = UINT64_MAX;
inline constexpr std::uint64_t most_in_term = std::uint64_t{1} << 63;

// The product of `sizes`. Throws TooLarge, naming `what`, if it passes `most`.
std::uint64_t count_positions(std::string_view what, std::span<const std::uint64_t> sizes,
                              std::uint64_t most);

// The same for an estimate or a lower bound, given by its common logarithm. It lets a close case
// pass, to be counted exactly.
void refuse_far_too_many(std::string_view what, double log_positions, bool is_lower_bound,
                         std::uint64_t most);

}  // namespace gamesum
