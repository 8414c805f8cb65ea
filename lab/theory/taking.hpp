#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "graph/families/heap_rule.hpp"

namespace gamesum {

// What may be taken from a heap, rising, if the rule never splits one.
[[nodiscard]] std::optional<std::vector<Interval>> takes_of(const Heap& heap);

// The Grundy values of a game that only takes from its heap, one after another.
class TakingValues {
 public:
  // It borrows `takes`.
  TakingValues(std::span<const Interval> takes, bool misere) : takes_(takes), misere_(misere) {}

  // `values` holds all the earlier results. If the player may pass, that leads to `after_pass`.
  [[nodiscard]] std::uint32_t next(std::span<const std::uint32_t> values,
                                   std::optional<std::uint64_t> after_pass = std::nullopt);

 private:
  std::span<const Interval> takes_;
  bool misere_;
  std::vector<std::uint64_t> options_with_{0, 0};  // by value; the last two are always 0
  std::uint32_t mex_ = 0;                          // no lower value is missing
};

}  // namespace gamesum
