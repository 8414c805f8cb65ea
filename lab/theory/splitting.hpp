#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "graph/families/heap_rule.hpp"

namespace gamesum {

// Gives the Grundy values of the heaps from 0 up, one for each call with all the earlier ones.
[[nodiscard]] std::function<std::uint32_t(std::span<const std::uint32_t>)> splitting_values(
    const SplitRule& rule);

}  // namespace gamesum
