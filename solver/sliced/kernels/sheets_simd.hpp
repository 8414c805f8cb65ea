// A sheet is the rows of a short Nim heap, one after another along a second Nim heap.
#pragma once

#include <cstdint>

#include "solver/sliced/kernels/program.hpp"

namespace gamesum::sliced {

// Turns each segment of a stage, a sheet with rows of `bits` bits, from blocked into P. It reads
// the running ORs itself, and adds to them.
void resolve_sheets(const StageOperands& stage, std::uint64_t bits);

}  // namespace gamesum::sliced
