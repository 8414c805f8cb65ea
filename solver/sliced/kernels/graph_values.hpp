#pragma once

#include "solver/sliced/kernels/values_simd.hpp"

namespace gamesum::sliced {

// Follows the arcs within a row that is a graph, one vertex at a time. The sheet's scratch holds
// what other terms' moves reach, and then each position's own cell. Returns as `label_brackets`
// does.
template <class Cell>
[[nodiscard]] bool resolve_graph_row(const Sheet<Cell>& sheet, std::uint64_t bracket);

}  // namespace gamesum::sliced
