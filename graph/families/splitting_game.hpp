// Games in which a move turns one heap into at most two smaller ones. A position is a multiset of
// heaps, since no smaller description is exact under misère play.
#pragma once

#include "graph/families/families.hpp"

namespace gamesum {

// The multisets that play can reach from one heap or, with `all`, every one of no more tokens.
[[nodiscard]] ParsedTerm splitting_game(std::string notation, const SplitRule& rule,
                                        std::uint64_t heap, bool all);

}  // namespace gamesum
