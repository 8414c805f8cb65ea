#include "graph/files/edge_row_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/spreadsheet_error.hpp"
#include "graph/files/formats.hpp"
#include "graph/files/words.hpp"

namespace gamesum {
namespace {

constexpr std::string_view one_arc_advice =
    "write one arc on each line, and put a name with a separator in it in double quotes";

// A weight, or attributes as NetworkX and DOT write them.
bool is_annotation(std::string_view field) {
  return is_number(field) || is_missing_number(field) || contains_any(field.substr(0, 1), "{[:");
}

}  // namespace

std::string excerpt(const EdgeRow& row) {
  constexpr std::size_t most = 60;
  const std::string_view text = trimmed(row.text);
  if (text.size() <= most) return std::string(text);
  std::size_t length = most;
  while (!is_utf8(text.substr(0, length))) --length;
  return std::string(text.substr(0, length)) + "...";
}

EdgeRowReader::EdgeRowReader(const TextFile& file, const EdgeDialect& dialect,
                             const EdgeHeading& heading, std::span<const EdgeRow> sample)
    : file_(file), dialect_(dialect), heading_(heading), sample_(sample) {
  for (const EdgeRow& row : sample.subspan(heading.rows)) sources_ += row.fields[0] + '\n';
}

void EdgeRowReader::add(const EdgeRow& row, GraphBuilder& graph) {
  if (row.quoting != Quoting::sound) refuse(row, quoting_fault(row.quoting));
  // Files that were joined have their header again.
  if (heading_.rows > 0 && row.fields == sample_[heading_.rows - 1].fields &&
      row.line > sample_[heading_.rows - 1].line) {
    return;
  }
  check_names(row);
  if (is_arrow(row.separator) && heading_.from == 0) {
    add_chain(row, graph);
  } else {
    add_columns(row, graph);
  }
  if (first_names_ != 0) return;
  first_names_ = graph.graph().names.size();
  first_arcs_ = graph.graph().arcs.size();
}

void EdgeRowReader::add_columns(const EdgeRow& row, GraphBuilder& graph) {
  const std::string_view from = row.field(heading_.from);
  const std::string_view to = row.field(heading_.to);
  if (from.empty() || to.empty()) {
    if (row.width() == 0) return;
    if (row.width() > 1 || from == to) {
      refuse(row, fmt::format("the arc has no {}", from.empty() ? "source" : "target"));
    }
    return add_vertex(from.empty() ? to : from, graph);
  }
  // Among commas, "c d" is an arc if c or d is a vertex. Otherwise it could as well be a name.
  if (row.separator == any_blanks && dialect_.separator() != any_blanks &&
      dialect_.separator() != "\t" && graph.graph().names.size() > 0 && !graph.find(from) &&
      !graph.find(to)) {
    refuse(row, fmt::format("other lines are split by \"{}\"; {}", dialect_.separator(),
                            one_arc_advice));
  }
  note_other_columns(row);
  graph.add_arc(from, to);
}

// a -> b -> c
void EdgeRowReader::add_chain(const EdgeRow& row, GraphBuilder& graph) {
  const std::size_t names = row.width();
  if (names == 0 || !std::all_of(row.fields.begin(), row.fields.begin() + names,
                                 [](const std::string& name) { return !name.empty(); })) {
    refuse(row, "an arrow has no vertex before it");
  }
  if (names == 1) return add_vertex(row.fields[0], graph);
  for (std::size_t at = 1; at < names; ++at) {
    const std::string_view from = row.fields[at - 1];
    const std::string_view to = at + 1 < row.fields.size() ? row.fields[at] : arrow_target(row);
    if (from.ends_with('<') && !contains(row.text, "\"")) refuse(row, undirected_reason);
    for (const std::string_view sign : {",", ";"}) {
      if (contains(to, sign) && !contains(sources_, sign) && !contains(row.text, "\"")) {
        refuse(row, fmt::format("\"{}\" looks like several vertices; {}", to, one_arc_advice));
      }
    }
    graph.add_arc(from, to);
  }
}

// In "a -> b 3" the 3 is a weight, unless names have blanks in them, as in "3 2 -> 3 1".
std::string_view EdgeRowReader::arrow_target(const EdgeRow& row) const {
  const std::string_view target = row.fields.back();
  const std::size_t gap = target.find_first_of(" \t,");
  if (gap == std::string_view::npos || gap == 0 || trimmed(row.text).ends_with('"')) return target;
  const std::string_view tail = trimmed(target.substr(gap + 1));
  const bool in_names = contains(sources_, target.substr(gap, 1));
  if (in_names || !(is_annotation(tail) || tail.starts_with('('))) return target;
  // "3 -> 2, 1" could as well list two successors.
  if (is_whole_number(target.substr(0, gap)) && is_made_of(tail, "0123456789, ")) {
    refuse(row, fmt::format("\"{}\" could be several vertices; {}", target, one_arc_advice));
  }
  return target.substr(0, gap - (target[gap - 1] == ':' ? 1 : 0));
}

void EdgeRowReader::add_vertex(std::string_view name, GraphBuilder& graph) {
  if (graph.add_vertex(name) < first_names_) first_name_came_alone_ = true;
}

bool EdgeRowReader::first_names_came_again(const ArcList& graph) const {
  const auto has_first_name = [&](Arc arc) { return std::min(arc.from, arc.to) < first_names_; };
  return first_name_came_alone_ ||
         std::ranges::any_of(std::span(graph.arcs).subspan(first_arcs_), has_first_name);
}

void EdgeRowReader::check_names(const EdgeRow& row) const {
  const std::string_view from = row.field(heading_.from);
  const std::string_view to = row.field(heading_.to);
  if (starts_with_spreadsheet_error(from) || starts_with_spreadsheet_error(to)) {
    refuse(row, "a spreadsheet put an error in place of a name; format the column as text");
  }
  const bool by_blanks = row.separator == any_blanks;
  const bool cut = !is_whole_name(from) || !is_whole_name(to) ||
                   (by_blanks && from.starts_with('\'') && !from.ends_with('\''));
  const bool joined = row.fields.size() == 1 && contains(from, "--");
  const bool signed_middle = by_blanks && row.fields.size() > 2 && is_made_of(to, "-<>=:");
  const bool listed = by_blanks && row.fields.size() > 1 && from.ends_with(':');
  if (!(cut || joined || signed_middle || listed) || contains(row.text, "\"")) return;
  if (joined || (signed_middle && is_one_of(to, "- -- --- <->"))) refuse(row, undirected_reason);
  if (signed_middle) refuse(row, "write an arc as \"a b\" or \"a -> b\"");
  if (listed) refuse(row, fmt::format("this looks like a list of successors; {}", one_arc_advice));
  refuse(row, fmt::format("a bracket or quote is left open in a name; {}", one_arc_advice));
}

void EdgeRowReader::note_other_columns(const EdgeRow& row) {
  const std::size_t third_column = std::max(heading_.from, heading_.to) + 1;
  if (row.fields.size() <= third_column) {
    line_with_two_fields_ = row.line;
    return;
  }
  // Gephi has a column for it.
  for (const std::string& field : std::span(row.fields).subspan(third_column)) {
    if (field == "Undirected" || field == "undirected") refuse(row, undirected_reason);
  }
  const std::string_view third = row.fields[third_column];
  if (row_with_third_name_.line != 0 || third.empty()) return;
  if (!is_annotation(third) ||
      (is_whole_number(third) && is_whole_number(row.field(heading_.to)))) {
    row_with_third_name_ = row;
  }
}

void EdgeRowReader::check_columns(GraphBuilder& graph) const {
  if (heading_.names_other_columns || row_with_third_name_.line == 0) return;
  const std::string advice =
      fmt::format("{}; or name the other columns in a header", one_arc_advice);
  if (line_with_two_fields_ != 0) {
    refuse(row_with_third_name_,
           fmt::format("it has {} fields and line {} has two; {}",
                       row_with_third_name_.fields.size(), line_with_two_fields_, advice));
  }
  std::ptrdiff_t vertices_less_others = 0;
  for (const EdgeRow& row : sample_.subspan(heading_.rows)) {
    const std::string_view third = row.field(std::max(heading_.from, heading_.to) + 1);
    if (!third.empty()) vertices_less_others += !is_number(third) && graph.find(third) ? 1 : -1;
  }
  if (vertices_less_others >= 0) {
    refuse(row_with_third_name_, "the third column holds vertices too; " + advice);
  }
}

void EdgeRowReader::refuse(const EdgeRow& row, std::string_view why) const {
  file_.fail_at(row.line, fmt::format("in \"{}\": {}", excerpt(row), why));
}

}  // namespace gamesum
