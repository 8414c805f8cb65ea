#pragma once

#include <cstdint>
#include <vector>

#include "lab/theory/heap_sequence.hpp"

namespace gamesum {

// What is left of a heap after a move; 0 stands for no part.
struct Parts {
  std::uint64_t larger = 0;
  std::uint64_t smaller = 0;

  friend auto operator<=>(const Parts&, const Parts&) = default;
};

// The moves from `heap` to this value, sorted. The search ends once it has more than `enough`.
[[nodiscard]] std::vector<Parts> moves_to_value(const Heap& heap, const HeapSequence& sequence,
                                                std::uint64_t value, std::uint64_t enough);

}  // namespace gamesum
