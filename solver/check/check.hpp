// Tests a formula against a game's true labels or values, on every position.
#pragma once

#include <optional>

#include "graph/function_ref.hpp"
#include "solver/check/tally.hpp"
#include "solver/expression/expression.hpp"
#include "solver/levels/value_table.hpp"
#include "solver/resources.hpp"
#include "solver/sink.hpp"
#include "solver/sinks/probe.hpp"

namespace gamesum {

struct Conjecture {
  Expression formula;
  std::optional<Expression> where;  // the formula is not even evaluated elsewhere
};

// Hands a sink every slab of a game's table, from an engine or a file.
using Delivery = FunctionRef<void(Sink&)>;

// Both throw BadInput if `where` selects nothing, or if a formula meets a fault at some position.
// The formula is to be true exactly at the P-positions. Nothing is kept of the slabs.
[[nodiscard]] Findings check_outcomes(const Product& game, const Conjecture& conjecture,
                                      Delivery deliver, const Resources& resources = {});
// The formula is to equal the position's value.
[[nodiscard]] Findings check_values(const Product& game, const Conjecture& conjecture,
                                    const ValueTable& values, const Resources& resources = {});

// One position's outcome and winning moves. The delivery is cut short once they are known, which
// for a least counterexample is almost at once.
[[nodiscard]] Verdict early_verdict(const Product& game, const Layout& layout, PositionId position,
                                    Delivery deliver);

}  // namespace gamesum
