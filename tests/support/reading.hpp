// Reads a graph file from a string, and writes the result as one line.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <vector>

#include "base/text/text_file.hpp"
#include "graph/files/graph_file.hpp"

namespace gamesum::testing {

// "a>b,c b c": each vertex in the order in which positions sort, with its successors.
inline std::string outline(const Digraph& graph) {
  std::string text;
  for (Vertex rank = 0; rank < graph.size(); ++rank) {
    text += (rank == 0 ? "" : " ") + graph.name(graph.at_rank(rank));
    std::vector<Vertex> targets;
    for (const Vertex to : graph.successors(graph.at_rank(rank))) targets.push_back(graph.rank(to));
    std::ranges::sort(targets);
    for (const Vertex target : targets) {
      text += (target == targets[0] ? ">" : ",") + graph.name(graph.at_rank(target));
    }
  }
  return text;
}

inline std::shared_ptr<const Digraph> graph_from(const std::string& bytes,
                                                 const GraphFileOptions& options = {},
                                                 const Resources& resources = {}) {
  std::istringstream stream(bytes);
  TextFile file(stream, "g");
  return read_graph_file(file, options, resources);
}

// The outline, or "error: " and the message.
inline std::string reading_of(const std::string& bytes, const GraphFileOptions& options = {}) {
  try {
    return outline(*graph_from(bytes, options));
  } catch (const BadInput& error) {
    return std::string("error: ") + error.what();
  }
}

// A line each.
inline std::string notices_of(const std::string& bytes, const GraphFileOptions& options = {}) {
  std::string lines;
  graph_from(bytes, options,
             {.notices = [&](std::string_view line) { lines.append(line) += '\n'; }});
  return lines;
}

inline ::testing::AssertionResult is_refused(const std::string& bytes, std::string_view reason,
                                             const GraphFileOptions& options = {}) {
  const std::string reading = reading_of(bytes, options);
  if (reading.starts_with("error: ") && reading.find(reason) != std::string::npos) {
    return ::testing::AssertionSuccess();
  }
  return ::testing::AssertionFailure() << bytes << "\nwas read as " << reading;
}

}  // namespace gamesum::testing
