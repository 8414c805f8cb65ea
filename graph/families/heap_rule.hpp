// The rules of games that start from one heap, for work that needs no component.
#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "graph/families/number_set.hpp"

namespace gamesum {

// Take a number in the set.
struct SubtractRule {
  NumberSet takes;
};

// Take a positive number that is not in the set. Nim is the empty set.
struct AllButRule {
  NumberSet barred;
};

// Bit j of digits[k] allows taking k from a heap so as to leave j non-empty heaps. digits[0] is
// 0 or 4, and no later digit that is last is 0. Kayles is {0, 7, 7}.
struct OctalRule {
  std::vector<std::uint8_t> digits;
};

// Split a heap into two of different sizes.
struct GrundysGameRule {};

// Take any positive number, or split a heap into two.
struct LaskerRule {};

using HeapRule = std::variant<SubtractRule, AllButRule, OctalRule, GrundysGameRule, LaskerRule>;

struct Heap {
  std::uint64_t size = 0;  // below 2^63
  HeapRule rule;
};

}  // namespace gamesum
