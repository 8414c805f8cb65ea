#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "graph/files/edge_header.hpp"
#include "graph/files/graph_builder.hpp"

namespace gamesum {

// The start of the row, for a message.
[[nodiscard]] std::string excerpt(const EdgeRow& row);

// Turns the rows of an edge list into arcs and vertices, and refuses those that mean something
// else: an undirected edge, a list of successors, a name that the separator cut in two.
class EdgeRowReader {
 public:
  // `sample` is the file's first rows, split.
  EdgeRowReader(const TextFile& file, const EdgeDialect& dialect, const EdgeHeading& heading,
                std::span<const EdgeRow> sample);

  void add(const EdgeRow& row, GraphBuilder& graph);

  // After the last row: throws if the columns that were left out look like more vertices.
  void check_columns(GraphBuilder& graph) const;

  [[nodiscard]] bool first_names_came_again(const ArcList& graph) const;

 private:
  void add_columns(const EdgeRow& row, GraphBuilder& graph);
  void add_chain(const EdgeRow& row, GraphBuilder& graph);
  void add_vertex(std::string_view name, GraphBuilder& graph);

  void check_names(const EdgeRow& row) const;
  void note_other_columns(const EdgeRow& row);
  [[nodiscard]] std::string_view arrow_target(const EdgeRow& row) const;
  [[noreturn]] void refuse(const EdgeRow& row, std::string_view why) const;

  const TextFile& file_;
  const EdgeDialect& dialect_;
  EdgeHeading heading_;
  std::span<const EdgeRow> sample_;
  std::string sources_;  // of the first rows, a line each

  std::uint32_t first_names_ = 0;  // how many vertices the first row brought
  std::size_t first_arcs_ = 0;
  bool first_name_came_alone_ = false;
  std::uint64_t line_with_two_fields_ = 0;
  EdgeRow row_with_third_name_;
};

}  // namespace gamesum
