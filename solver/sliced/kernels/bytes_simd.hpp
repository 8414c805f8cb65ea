#pragma once

#include "solver/sliced/kernels/program.hpp"
#include "solver/sliced/kernels/takes.hpp"

namespace gamesum::sliced {

// Labels the segments of a P stage side by side: it ORs their sources into `matrix`,
// transposes its bytes, resolves the columns, and transposes it back into the segments.
void label_in_bytes(const StageOperands& stage, const Takes& takes, Word* matrix);

}  // namespace gamesum::sliced
