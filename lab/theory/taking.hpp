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
  explicit TakingValues(std::vector<Interval> takes) : takes_(std::move(takes)) {}

  // `values` holds all the earlier results.
  [[nodiscard]] std::uint32_t next(std::span<const std::uint32_t> values);

 private:
  std::vector<Interval> takes_;
  std::vector<std::uint64_t> options_with_{0};  // by value; the last is always 0
  std::uint32_t mex_ = 0;                       // no lower value is missing
};

}  // namespace gamesum
