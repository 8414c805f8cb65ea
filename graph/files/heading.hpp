#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "graph/files/rows.hpp"

namespace gamesum {

struct ArcColumns {
  std::size_t from = 0;
  std::size_t to = 1;
};

// Where the arcs of an edge list begin, and in which columns they are.
struct EdgeHeading {
  std::size_t rows = 0;  // of title and header
  ArcColumns columns;
  bool has_header = false;  // its last row names the columns, and is no title
};

// The columns of an arc's source and target, if the row has the usual words for them.
[[nodiscard]] std::optional<ArcColumns> named_columns(const GraphRow& row);

// `header` is the user's word, if any.
[[nodiscard]] EdgeHeading find_heading(std::span<const GraphRow> sample,
                                       std::optional<bool> header);

}  // namespace gamesum
