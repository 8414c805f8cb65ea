// An edge list has an arc or a lone vertex in each row. The first rows show how rows are split and
// where the arcs begin; the rest streams. A file that could mean two graphs is refused.
#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text/spreadsheet_error.hpp"
#include "graph/files/edge_header.hpp"
#include "graph/files/edge_row_reader.hpp"
#include "graph/files/formats.hpp"
#include "graph/files/words.hpp"

namespace gamesum {
namespace {

constexpr std::size_t sample_rows = 200;

bool is_comment(std::string_view text) {
  if (text.starts_with('#')) return !starts_with_spreadsheet_error(text);
  return text.starts_with('%') || text.starts_with("//");
}

// Empty cells, a rule under a title, a Markdown fence, or Excel's "sep=;".
bool is_decoration(std::string_view text) {
  if (text.empty() || text.starts_with("```")) return true;
  if (text.starts_with("sep=")) return text.size() <= 5;
  return is_made_of(text, ",; \t") ||
         (contains_any(text.substr(0, 1), "-=|+") && is_made_of(text, "-=|+: \t") &&
          (contains(text, "---") || contains(text, "===")));
}

// As the SNAP and KONECT collections say it.
bool says_undirected(std::string_view comment) {
  const std::string words = lowered(trimmed(comment.substr(1)));
  return words.starts_with("undirected graph") || words == "undirected" ||
         (comment[0] == '%' && words.starts_with("sym "));
}

bool read_row(TextFile& file, EdgeRow& row) {
  while (const auto line = file.next_line()) {
    const std::string_view text = trimmed(*line);
    if (is_comment(text)) {
      if (row.line == 0 && says_undirected(text)) file.fail(undirected_reason);
    } else if (!is_decoration(text)) {
      row.line = file.line_number();
      row.text = *line;
      if (ends_inside_quotes(row.text)) read_to_closing_quote(file, row.text);
      return true;
    }
  }
  return false;
}

std::vector<EdgeRow> read_sample(TextFile& file) {
  std::vector<EdgeRow> sample;
  EdgeRow row;
  for (std::size_t bytes = 0; sample.size() < sample_rows && (bytes < 65536 || sample.size() < 2);
       bytes += row.text.size()) {
    if (!read_row(file, row)) break;
    sample.push_back(row);
  }
  return sample;
}

[[noreturn]] void ask_about_header(const TextFile& file, const EdgeRow& first) {
  file.fail_at(first.line,
               fmt::format("cannot tell whether \"{}\" is a header or {}; say which with "
                           "graph(\"{}\", header=true) or header=false",
                           excerpt(first), first.width() > 1 ? "an arc" : "a vertex", file.name()));
}

// Some programs start with a line that counts the vertices, the arcs or both.
bool could_be_counts(const EdgeRow& first, const ArcList& graph) {
  const std::size_t own_arcs = first.width() > 1 ? 1 : 0;
  const std::string vertices = std::to_string(graph.names.size() - 1 - own_arcs);
  const std::string arcs = std::to_string(graph.arcs.size() - own_arcs);
  if (own_arcs == 0) return first.field(0) == vertices || first.field(0) == arcs;
  return first.field(0) == vertices && (first.field(1) == arcs || first.field(2) == arcs);
}

// A data frame with a gap in one column writes that column's whole numbers with a point.
void check_number_spellings(const TextFile& file, GraphBuilder& graph) {
  const NameList& names = graph.graph().names;
  for (std::uint32_t rank = 0; rank < names.size(); ++rank) {
    if (!names[rank].ends_with(".0")) continue;
    const std::string_view whole = names[rank].substr(0, names[rank].size() - 2);
    if (!is_whole_number(whole) || !graph.find(whole)) continue;
    throw BadInput(
        fmt::format("{} has both {} and {} as vertices; if they are one, spell it one "
                    "way, and if not, rename one",
                    file.name(), whole, names[rank]));
  }
}

}  // namespace

void read_edge_list(TextFile& file, std::optional<bool> header, GraphBuilder& graph) {
  std::vector<EdgeRow> sample = read_sample(file);
  const EdgeDialect dialect(sample);
  for (EdgeRow& row : sample) dialect.split(row);
  const EdgeHeading heading = find_heading(sample, header);

  EdgeRowReader reader(file, dialect, heading, sample);
  for (const EdgeRow& row : std::span(sample).subspan(heading.rows)) reader.add(row, graph);
  for (EdgeRow row{.line = 1}; read_row(file, row);) {
    dialect.split(row);
    reader.add(row, graph);
  }
  reader.check_columns(graph);

  if (heading.doubt == EdgeHeading::Doubt::skipped) {
    const auto is_vertex = [&](const std::string& name) { return graph.find(name).has_value(); };
    if (std::ranges::any_of(sample[0].fields, is_vertex)) {
      GraphBuilder whole(file.name(), graph.memory());
      EdgeRowReader(file, dialect, {.from = heading.from, .to = heading.to}, sample)
          .add(sample[0], whole);
      whole.append(graph);
      graph = std::move(whole);
    }
  } else if (heading.doubt != EdgeHeading::Doubt::none &&
             !reader.first_names_came_again(graph.graph()) &&
             (heading.doubt == EdgeHeading::Doubt::kept ||
              could_be_counts(sample[0], graph.graph()))) {
    ask_about_header(file, sample[0]);
  }
  check_number_spellings(file, graph);
}

}  // namespace gamesum
