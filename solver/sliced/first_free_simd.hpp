#pragma once

#include <cstdint>

#include "solver/sliced/program.hpp"

namespace gamesum::sliced {

// Resolves a stage of Nim rows of `bits` bits. Every position moves to all before it, so only the
// first that is not blocked is P.
void keep_first_free(const StageOperands& stage, std::uint64_t bits);

}  // namespace gamesum::sliced
