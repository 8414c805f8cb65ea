// A run of consecutive takes costs a few ORs, however long it is. The window of level l is the OR
// of 4^l consecutive slices, made of four windows of the level below; a few of them cover a run.
#pragma once

#include <cstdint>
#include <span>

#include "base/function_ref.hpp"

namespace gamesum::sliced {

using TakeList = std::span<const std::int64_t>;  // rising

inline constexpr std::int64_t windows_per_window = 4;

[[nodiscard]] constexpr std::int64_t window_width(unsigned level) {
  return std::int64_t{1} << 2 * level;
}

void for_each_run(TakeList takes, FunctionRef<void(TakeList)> visit);

// How many of the takes are 1, 2, 3, ..., or 0 if so few that they are cheaper one by one.
[[nodiscard]] std::size_t leading_run(TakeList takes);

// The highest level that pays for itself.
[[nodiscard]] unsigned window_levels(TakeList takes);

// Covers the takes with windows, each given by its level and its shortest take.
void for_each_window(TakeList takes, unsigned levels,
                     FunctionRef<void(unsigned, std::int64_t)> visit);

}  // namespace gamesum::sliced
