#include "graph/files/other_forms.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "graph/files/words.hpp"

namespace gamesum {
namespace {

// Most rows are a name, one colon and more, and either a blank follows or the names come again.
bool lists_successors(std::span<const GraphRow> sample) {
  std::set<std::string_view> heads;
  std::vector<std::string_view> ends;
  std::size_t spaced = 0;
  for (const GraphRow& row : sample) {
    const std::string_view text = trimmed(row.text);
    const std::size_t colon = text.find(':');
    if (std::ranges::count(text, ':') != 1 || row.has_arrow()) continue;
    if (!contains(row[0], ":") && !row[1].starts_with(':') && row.quoting == Quoting::sound)
      continue;
    heads.insert(trimmed(text.substr(0, colon)));
    ends.push_back(text.substr(text.find_last_of(":,; \t") + 1));
    if (text[0] != '"' && trimmed(text.substr(colon + 1, 1)).empty()) ++spaced;
  }
  const auto is_head = [&](std::string_view name) { return heads.contains(name); };
  return 2 * ends.size() > sample.size() &&
         (spaced == sample.size() || std::ranges::any_of(ends, is_head));
}

// Numbers, but for labels. The matrix of a game is square, with zeros on its diagonal.
bool is_matrix(std::span<const GraphRow> sample) {
  const std::size_t columns = sample.back().fields.size();
  const auto is_zero = [](std::string_view cell) { return !contains_any(cell, "123456789"); };
  if (columns < 3 || (columns < 20 && sample.size() + 1 < columns) || sample.size() > columns + 1) {
    return false;
  }
  for (std::size_t back = 1; back < std::min(columns, sample.size()); ++back) {
    const GraphRow& row = sample[sample.size() - back];
    const auto is_cell = [](std::string_view cell) { return cell.empty() || is_number(cell); };
    if (!std::all_of(row.fields.begin() + 1, row.fields.end(), is_cell)) return false;
    if (sample.size() + 1 >= columns && !is_zero(row[columns - back])) return false;
  }
  return sample.size() > 2;
}

// A Mermaid chart is an edge list only if it is all bare arrows.
bool is_mermaid(std::span<const GraphRow> sample) {
  const std::string first = lowered(trimmed(sample[0].text));
  const auto is_drawing = [](const GraphRow& row) {
    return (!row.has_arrow() && row.width() > 1) || contains_any(row.text, "[({|&=.");
  };
  return (first.starts_with("flowchart ") || first.starts_with("statediagram") ||
          (first.starts_with("graph ") && is_one_of(first.substr(6, 2), "td tb bt lr rl"))) &&
         std::ranges::any_of(sample.subspan(1), is_drawing);
}

}  // namespace

std::string list_advice(const GraphReading& reading) {
  return fmt::format("for lists of successors say {}; otherwise {}",
                     reading.term_with(R"(format="successors")"), one_arc_advice);
}

void suspect_other_form(const GraphReading& reading, std::span<const GraphRow> sample) {
  if (sample.empty()) return;
  const GraphRow& row = sample[0];
  const auto suspect = [&](const std::string& form) {
    reading.suspect(row.about("this looks like " + form), row.line);
  };
  if (lists_successors(sample)) {
    suspect("a vertex and its successors; say " + reading.term_with(R"(format="successors")"));
  }
  if (is_matrix(sample)) suspect("a matrix; say " + reading.term_with(R"(format="matrix")"));
  if (is_mermaid(sample)) suspect("a Mermaid chart; keep only bare arrows, as in A --> B");
  if (trimmed(row.text).ends_with('{')) suspect(R"(DOT; make this line "digraph {")");
}

void suspect_other_columns(const GraphReading& reading, const GraphRow& header,
                           std::span<const GraphRow> body, ArcColumns columns) {
  const auto named = named_columns(header);
  if (body.size() < 2 || (named && !contains(lowered(header[named->to]), "move"))) return;
  const auto names_in = [&](std::size_t column) {
    std::set<std::string_view> names;
    for (const GraphRow& row : body) names.insert(row[column]);
    names.erase("");
    return names;
  };
  const auto share_names = [&](std::size_t one, std::size_t other) {
    const auto names = names_in(one);
    return std::ranges::any_of(body,
                               [&](const GraphRow& row) { return names.contains(row[other]); });
  };
  const std::size_t third = std::max(columns.from, columns.to) + 1;
  // In a game, some target is a source. Small weights are often vertices by chance.
  if (share_names(columns.from, columns.to)) return;
  if (is_number(body[0][third]) && is_number(body[0][columns.to])) return;
  const bool has_row_ids = share_names(columns.to, third);
  const bool has_one_relation = names_in(columns.to).size() == 1 && names_in(third).size() > 1 &&
                                !is_annotation(body[0][third]);
  const bool is_sif = lowered(reading.file.name()).ends_with(".sif");
  if (!has_row_ids && !has_one_relation && !is_sif && !share_names(columns.from, third)) return;
  reading.suspect(
      body[0].about(fmt::format(
          R"(column {} looks like the targets; name the columns in a header, as in "{}")",
          third + 1,
          fmt::join(has_row_ids ? std::vector{"id", "source", "target"}
                                : std::vector{"source", "label", "target"},
                    body[0].separator))),
      body[0].line);
}

}  // namespace gamesum
