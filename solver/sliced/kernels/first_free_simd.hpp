#pragma once

#include <cstdint>

#include "solver/sliced/kernels/program.hpp"

namespace gamesum::sliced {

// Does all of a P stage of Nim rows of `bits` bits, from the sources to the running ORs. Every
// position moves to all before it, so only the first that is not blocked is P. The segments are
// `blank` if they are all 0, and their only sources are running ORs, one at least. `row_carries` is
// null unless rows are cut.
void label_first_free(const StageOperands& stage, std::uint64_t bits, bool blank,
                      Word* row_carries);

}  // namespace gamesum::sliced
