// Graph files: edge lists, DOT and GraphML, told apart by what is in them.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>

#include "graph/model/digraph.hpp"

namespace gamesum {

class TextFile;

struct GraphFileOptions {
  std::optional<std::string> start;  // by default the first vertex that no arc enters
  std::optional<bool> header;        // whether an edge list has one; by default the file decides
  std::uint64_t memory = std::numeric_limits<std::uint64_t>::max();  // bytes, for reading it
};

// Throws BadInput with the file and line, CyclicGame, and TooLarge on reaching `memory` or a limit.
[[nodiscard]] std::shared_ptr<const Digraph> read_graph_file(const std::string& path,
                                                             const GraphFileOptions& options = {});
[[nodiscard]] std::shared_ptr<const Digraph> read_graph_file(TextFile& file,
                                                             const GraphFileOptions& options = {});

}  // namespace gamesum
