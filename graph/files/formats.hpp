// One reader for each format. Each reads all of `file` into `graph`, or throws BadInput.
#pragma once

#include <optional>
#include <string_view>

#include "base/text/text_file.hpp"
#include "graph/files/graph_builder.hpp"

namespace gamesum {

inline constexpr std::string_view undirected_reason =
    "the graph is undirected, and a game's moves need a direction";

void read_edge_list(TextFile& file, std::optional<bool> header, GraphBuilder& graph);
void read_dot(TextFile& file, GraphBuilder& graph);
void read_graphml(TextFile& file, GraphBuilder& graph);

}  // namespace gamesum
