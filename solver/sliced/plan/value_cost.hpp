#pragma once

#include "solver/sliced/plan/cost.hpp"
#include "solver/sliced/plan/value_circuit.hpp"

namespace gamesum::sliced {

// What a shape for Grundy values or remoteness is expected to cost.
[[nodiscard]] Estimate estimate_values(const CostModel& model, const Shape& shape,
                                       const ValueCircuit& circuit);

}  // namespace gamesum::sliced
