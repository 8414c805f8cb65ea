// Other forms of graph that would pass for an edge list, and a wrong one.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "graph/files/heading.hpp"

namespace gamesum {

inline constexpr std::string_view one_arc_advice =
    "write one arc on each line, with double quotes around a name that has a separator in it";

// The remedy for a row with too many names.
[[nodiscard]] std::string list_advice(const GraphReading& reading);

// Lists of successors, a matrix, and the languages of diagrams.
void suspect_other_form(const GraphReading& reading, std::span<const GraphRow> sample);

// A table whose vertices are in other columns than `columns`. `header` may be empty.
void suspect_other_columns(const GraphReading& reading, const GraphRow& header,
                           std::span<const GraphRow> body, ArcColumns columns);

}  // namespace gamesum
