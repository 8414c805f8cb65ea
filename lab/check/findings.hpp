#pragma once

#include <cstdint>
#include <optional>

#include "graph/model/product.hpp"
#include "lab/expression/batch.hpp"
#include "solver/results/bit_table.hpp"

namespace gamesum {

// How a claim about every position fared.
struct Findings {
  std::uint64_t checked = 0;
  std::uint64_t failures = 0;
  std::optional<PositionId> first;  // the least failure: by coordinate sum, then as positions sort
};

// The findings on the positions seen so far, which may come in any order.
class PartialFindings {
 public:
  explicit PartialFindings(const Product& game) : game_(game) {}

  void add(expression::Batch& batch, const expression::LaneSet& checked,
           const expression::LaneSet& failed);
  void add(const PartialFindings& other);

  [[nodiscard]] const Findings& findings() const { return findings_; }

 private:
  void offer(PositionId position, std::uint64_t sum);

  const Product& game_;
  Findings findings_;
  std::uint64_t least_sum_ = UINT64_MAX;
};

// The findings of a claim that was checked everywhere and fails where `failed` has a bit.
[[nodiscard]] Findings findings_of(const Product& game, const BitTable& failed,
                                   const Resources& resources);

}  // namespace gamesum
