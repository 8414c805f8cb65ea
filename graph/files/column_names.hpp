// The words with which people and programs head the columns of an edge list.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "graph/files/edge_dialect.hpp"

namespace gamesum {

// The columns of an arc's source and target, if the row has the usual words for them.
[[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> named_columns(const EdgeRow& row);

// Whether the row is a header even if vertices have the same names, as "from,to,weight" is.
[[nodiscard]] bool is_plainly_header(const EdgeRow& row);

}  // namespace gamesum
