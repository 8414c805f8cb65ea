// Tests a formula against a game's true labels or values, on every position.
#pragma once

#include <optional>

#include "base/function_ref.hpp"
#include "base/resources.hpp"
#include "lab/expression/expression.hpp"
#include "solver/results/bit_table.hpp"
#include "solver/results/probe.hpp"
#include "solver/results/value_table.hpp"

namespace gamesum {

struct Conjecture {
  Expression formula;
  std::optional<Expression> where;  // the formula is not even evaluated elsewhere
};

// How a claim about every position fared.
struct Findings {
  std::uint64_t checked = 0;
  std::uint64_t failures = 0;
  std::optional<PositionId> first;  // the least failure: by coordinate sum, then as positions sort
};

// Hands a consumer every slab of a game's table, from an engine or a file.
using Delivery = FunctionRef<void(Consumer&)>;

// Both throw BadInput if `where` selects nothing, or if a formula meets a fault at some position.
// The formula is to be true exactly at the P-positions. Nothing is kept of the slabs.
[[nodiscard]] Findings check_outcomes(const Product& game, const Conjecture& conjecture,
                                      Delivery deliver, const Resources& resources = {});
// The formula is to equal the position's value.
[[nodiscard]] Findings check_values(const Product& game, const Conjecture& conjecture,
                                    const ValueTable& values, const Resources& resources = {});

// The findings of a claim that was checked everywhere and fails where `failed` has a bit.
[[nodiscard]] Findings findings_of(const Product& game, const BitTable& failed,
                                   const Resources& resources);

// One position's outcome and winning moves. The delivery is cut short once they are known, which
// for a least counterexample is almost at once. `spare` is the memory beside the delivery.
[[nodiscard]] Verdict early_verdict(const Product& game, const Layout& layout, PositionId position,
                                    Delivery deliver, std::uint64_t spare = UINT64_MAX);

}  // namespace gamesum
