#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "graph/files/edge_dialect.hpp"

namespace gamesum {

// Where the arcs of an edge list begin, and in which columns they are.
struct EdgeHeading {
  // What only the whole file can settle about its first row.
  enum class Doubt : std::uint8_t {
    none,
    skipped,  // it looks like a header, but is an arc after all if one of its names comes again
    kept,     // it is an arc if one of its names comes again; else nothing decides
    counts,   // it is numbers: an arc, unless they could be the counts of vertices and arcs
  };

  std::size_t rows = 0;  // of title and header
  Doubt doubt = Doubt::none;
  std::size_t from = 0;
  std::size_t to = 1;
  bool names_other_columns = false;
};

// `sample` is the file's first rows, split. `header` is the user's word, if any.
[[nodiscard]] EdgeHeading find_heading(std::span<const EdgeRow> sample, std::optional<bool> header);

}  // namespace gamesum
