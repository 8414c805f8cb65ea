// A square matrix with an arc from row to column wherever it is not zero. Its shape shows whether
// the first row and the first column are labels.
#include <algorithm>

#include "graph/files/rows.hpp"
#include "graph/files/words.hpp"

namespace gamesum {
namespace {

bool is_arc_cell(const GraphRows& rows, const GraphRow& row, std::string_view cell) {
  if (cell.empty() || cell == "0") return false;
  if (is_one_of(lowered(cell), "true false")) return lowered(cell) == "true";
  if (!is_number(cell) || cell[0] == '-') {
    rows.refuse(
        row,
        fmt::format(R"("{}" is no entry of a matrix; write 1 for an arc and 0 for none)", cell));
  }
  return contains_any(cell.substr(0, cell.find_first_of("eE")), "123456789");
}

// Only the text of each row, since fields take many times more memory.
std::vector<GraphRow> whole_matrix(GraphReading& reading, GraphRows& rows) {
  std::vector<GraphRow> matrix;
  std::uint64_t bytes = 0;
  rows.for_each(0, [&](const GraphRow& row) {
    if (row.quoting != Quoting::sound) rows.refuse(row, quoting_fault(row.quoting));
    matrix.push_back({.line = row.line, .text = row.text, .separator = row.separator});
    reading.graph.set_parser_bytes(bytes += row.text.size() + 3 * sizeof(GraphRow));
  });
  return matrix;
}

}  // namespace

void read_matrix(GraphReading& reading) {
  GraphRows rows(reading);
  const std::vector<GraphRow> matrix = whole_matrix(reading, rows);
  if (matrix.empty()) return;
  // A separator may end every row.
  const bool has_spare = std::ranges::all_of(
      rows.sample(), [](const GraphRow& row) { return row.fields.back().empty(); });
  const auto split = [&](GraphRow row) {
    row.split_by(row.separator);
    if (has_spare && row.fields.back().empty()) row.fields.pop_back();
    return row;
  };
  const GraphRow top = split(matrix.front());
  const std::size_t width = split(matrix.back()).fields.size();
  const bool has_corner = top.fields.size() < width ||
                          (!is_number(top[0]) && !is_one_of(lowered(top[0]), "true false"));
  const std::size_t labels =
      matrix.size() + 1 == width || (matrix.size() == width && has_corner) ? 1 : 0;
  const std::size_t size = width - labels;
  if (size == 0 || (matrix.size() != size && matrix.size() != size + 1) ||
      top.fields.size() < size) {
    reading.file.fail_at(0, fmt::format("a matrix is square, but this has {} rows, {} fields in "
                                        "the first and {} in others; put # before a title",
                                        matrix.size(), top.fields.size(), width));
  }
  const std::size_t headers = matrix.size() - size;
  std::vector<std::string> sources;
  std::vector<std::string> targets(top.fields.end() - static_cast<std::ptrdiff_t>(size),
                                   top.fields.end());
  for (std::size_t at = 0; at < size; ++at) {
    const GraphRow row = split(matrix[headers + at]);
    if (row.fields.size() != width) rows.refuse(row, fmt::format("expected {} fields", width));
    sources.push_back(labels == 1    ? row.fields[0]
                      : headers == 1 ? targets[at]
                                     : std::to_string(at));
    if (sources[at].empty() || reading.graph.add_vertex(sources[at]) != at) {
      rows.refuse(row, "each row needs a label of its own; keep only the matrix and its labels");
    }
  }
  // R heads the columns V1, V2, ... beside the rows 1, 2, ...; then they go by place.
  const auto is_source = [&](const std::string& name) {
    return reading.graph.find(name).has_value();
  };
  if (headers == 0 || std::ranges::none_of(targets, is_source)) {
    if (headers == 1)
      reading.notice(top.about("left out these labels, which no row has"), top.line);
    targets = sources;
  } else if (!std::ranges::is_permutation(sources, targets)) {
    rows.refuse(top, "the columns must have the same labels as the rows");
  }
  for (std::size_t from = 0; from < size; ++from) {
    const GraphRow row = split(matrix[headers + from]);
    for (std::size_t to = 0; to < size; ++to) {
      if (is_arc_cell(rows, row, row[labels + to]))
        reading.graph.add_arc(sources[from], targets[to]);
    }
  }
  rows.check_comments();
}

}  // namespace gamesum
