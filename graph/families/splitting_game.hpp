// Games in which a move turns one heap into at most two smaller ones. A position is a multiset of
// heaps, since no smaller description is exact under misère play.
#pragma once

#include "graph/families/families.hpp"
#include "graph/families/multisets.hpp"

namespace gamesum {

// Such a game's moves and vertices, for work that goes through the multisets itself.
struct Splitting {
  SplitRule rule;
  MultisetNumbering numbering;
  std::vector<std::uint64_t> left_out;  // rising: the numbers that are no positions

  [[nodiscard]] Vertex vertex_at(std::uint64_t number) const {
    return number - std::ranges::count_if(left_out, [=](auto gap) { return gap < number; });
  }

  [[nodiscard]] std::uint64_t number_of(Vertex vertex) const {
    for (const std::uint64_t gap : left_out) vertex += gap <= vertex ? 1 : 0;
    return vertex;
  }
};

// The multisets that play can reach from one heap or, with `all`, every one of no more tokens.
[[nodiscard]] ParsedTerm splitting_game(std::string notation, const SplitRule& rule,
                                        std::uint64_t heap, bool all);

}  // namespace gamesum
