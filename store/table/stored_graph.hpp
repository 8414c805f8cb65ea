#pragma once

#include <memory>

#include "store/table/block_reader.hpp"
#include "store/table/graph_arrays.hpp"

namespace gamesum::table {

// An explicit component in a table's file. It decodes a block when it first needs it and keeps
// it, so a query on a huge graph is quick. Any call may throw BadInput for damage.
[[nodiscard]] std::shared_ptr<const Component> stored_graph(std::shared_ptr<const BlockReader> file,
                                                            std::uint64_t first_block,
                                                            GraphShape shape);

}  // namespace gamesum::table
