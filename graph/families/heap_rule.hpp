// The rules of games that start from one heap.
#pragma once

#include <algorithm>
#include <cstdint>
#include <variant>
#include <vector>

#include "graph/families/number_set.hpp"

namespace gamesum {

// Take a member of `set` or, with `all_but`, any other positive number.
struct TakeRule {
  NumberSet set;
  bool all_but = false;

  [[nodiscard]] bool is_nim() const { return all_but && set.is_finite() && set.largest() == 0; }

  // What may be taken from a heap of up to `size`, rising.
  void for_each_interval(std::uint64_t size, FunctionRef<void(Interval)> visit) const {
    if (!all_but) return set.for_each_interval_up_to(size, visit);
    std::uint64_t next = 1;
    set.for_each_interval_up_to(size, [&](Interval barred) {
      if (next < barred.least) visit({next, barred.least - 1});
      next = barred.most + 1;
    });
    if (next <= size) visit({next, size});
  }
};

// A move turns one heap into at most two: an octal game, Lasker's Nim or Grundy's game.
struct SplitRule {
  // The numbers of tokens that may be taken so as to leave no heap, one heap and two heaps. Rising.
  std::vector<std::uint64_t> removals;
  std::vector<std::uint64_t> trims;
  std::vector<std::uint64_t> splits;
  std::uint64_t most_taken = 0;   // the largest of those
  bool takes_any_number = false;  // besides, as in Nim
  bool parts_differ = false;

  // Whether `test` holds for what is left by some move that does not split.
  bool any_unsplit(std::uint64_t heap, const auto& test) const {
    for (std::uint64_t left = 0, end = takes_any_number ? heap : 0; left < end; ++left) {
      if (test(left)) return true;
    }
    return (std::ranges::binary_search(removals, heap) && test(0)) ||
           std::ranges::any_of(trims, [&](auto take) { return take < heap && test(heap - take); });
  }

  // The most that the smaller part can be when `take` is taken from `heap`; 0 for no split.
  [[nodiscard]] std::uint64_t most_split_off(std::uint64_t heap, std::uint64_t take) const {
    return heap > take ? (heap - take - (parts_differ ? 1 : 0)) / 2 : 0;
  }
};

struct Heap {
  std::uint64_t size = 0;  // below 2^63
  std::variant<TakeRule, SplitRule> rule;

  [[nodiscard]] bool can_split() const { return std::holds_alternative<SplitRule>(rule); }
};

}  // namespace gamesum
