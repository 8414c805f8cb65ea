#pragma once

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/layout.hpp"

namespace gamesum {

// The most that the stored table can take on disk: its size if nothing compresses.
[[nodiscard]] double table_bytes_bound(const Product& game, const Layout& layout, Measure measure);

// The memory that saving adds to a solve.
[[nodiscard]] double saving_bytes(const Product& game, const Layout& layout, Measure measure,
                                  const Resources& resources);

}  // namespace gamesum
