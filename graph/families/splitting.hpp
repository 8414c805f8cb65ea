// Games in which a move turns one heap into at most two smaller ones. A position is a multiset of
// heaps, since no smaller description is exact under misère play.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

#include "base/function_ref.hpp"
#include "graph/families/parsed_term.hpp"

namespace gamesum {

class TermArguments;

// Is given the larger and the smaller heap that a move leaves, 0 standing for none.
using SplitTest = FunctionRef<bool(std::uint64_t, std::uint64_t)>;

// The multisets that play can reach from one heap.
struct SplitReach {
  std::uint64_t most_heaps = 1;
  std::function<bool(std::uint64_t heaps, std::uint64_t tokens)> admits;
  bool never_all_equal = false;  // leaves out those of two or more heaps, all of one size
  bool has_all = false;
};

// All those of at most so many tokens.
[[nodiscard]] SplitReach every_multiset(std::uint64_t tokens);

class SplitRule {
 public:
  SplitRule() = default;
  SplitRule(const SplitRule&) = delete;
  SplitRule& operator=(const SplitRule&) = delete;
  virtual ~SplitRule() = default;

  // Whether `test` holds for some move in a heap, which is not empty.
  [[nodiscard]] virtual bool any_move(std::uint64_t heap, SplitTest test) const = 0;

  [[nodiscard]] virtual SplitReach reach_from(std::uint64_t heap) const = 0;

  // False if every move leaves at most one heap. A move that leaves two takes at most 64 tokens.
  [[nodiscard]] virtual bool ever_splits() const { return true; }
};

// Whether `test` holds for some way to part `tokens` into two heaps that differ by `least_gap` or
// more.
[[nodiscard]] inline bool any_split(std::uint64_t tokens, std::uint64_t least_gap, SplitTest test) {
  for (std::uint64_t smaller = 1; 2 * smaller + least_gap <= tokens; ++smaller) {
    if (test(tokens - smaller, smaller)) return true;
  }
  return false;
}

// Reads the arguments `n` and `all`. `opening` is the notation that comes before them.
[[nodiscard]] ParsedTerm splitting_term(const TermArguments& arguments, std::string_view opening,
                                        HeapRule heap_rule,
                                        const std::shared_ptr<const SplitRule>& rule);

}  // namespace gamesum
