#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "graph/files/heading.hpp"

namespace gamesum {

// The grammar of an edge list's rows. Any other row is refused.
//
//   NAME                               a vertex
//   NAME SEPARATOR NAME [COLUMNS]      an arc
//   NAME ARROW NAME [ARROW NAME]...    a chain of arcs, perhaps with a weight or attributes
class ArcRows {
 public:
  // Reads all rows below the heading into the graph.
  ArcRows(GraphReading& reading, GraphRows& rows, const EdgeHeading& heading);

  // How many of the first `names` vertices are in no arc below the first row.
  [[nodiscard]] std::uint32_t named_only_atop(std::uint32_t names) const;
  [[nodiscard]] std::size_t later_arcs() const { return graph_.graph().arcs.size() - first_arcs_; }

  // Points out the columns, comments and names that were left out or are doubtful.
  void check();

 private:
  void add_row(const GraphRow& row);
  void check_names(const GraphRow& row, std::string_view from, std::string_view to) const;
  void add_chain(const GraphRow& row);
  [[nodiscard]] std::string_view chain_end(const GraphRow& row) const;
  void note_other_columns(const GraphRow& row);
  void check_other_columns();
  [[noreturn]] void refuse_list(const GraphRow& row, std::string_view why) const;

  GraphReading& reading_;
  GraphBuilder& graph_ = reading_.graph;
  GraphRows& rows_;
  ArcColumns columns_;
  GraphRow header_;                 // empty if there is none
  std::span<const GraphRow> body_;  // the sample below the heading
  std::string gaps_ = " \t,;";      // those of these that are in none of its sources
  bool is_weighted_ = true;         // whether its rows end with a number and its sources do not

  std::size_t first_arcs_ = 0;     // how many the first row brought
  std::vector<bool> is_left_out_;  // by column
  bool has_bare_arc_ = false;
  GraphRow with_third_name_;  // the first row whose third field could be a vertex
};

}  // namespace gamesum
