#pragma once

#include <span>

#include "solver/sliced/kernels/columns.hpp"
#include "solver/sliced/kernels/program.hpp"

namespace gamesum::sliced {

// Labels the segments of a P stage side by side: it ORs their sources into `matrix`, transposes it,
// resolves the columns, and transposes it back into the segments.
void label_in_lanes(const StageOperands& stage, std::span<const Columns> columns, Word* matrix);

// The same for a plane that follows the row's arcs: a column becomes the OR of its successors.
void follow_arcs_in_lanes(const StageOperands& stage, std::span<const Columns> columns,
                          Word* matrix);

}  // namespace gamesum::sliced
