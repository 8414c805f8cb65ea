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

class MatrixReader {
 public:
  explicit MatrixReader(GraphReading& reading) : reading_(reading) {}

  void read() {
    std::uint64_t bytes = 0;
    rows_.for_each(0, [&](const GraphRow& row) {
      if (row.quoting != Quoting::sound) rows_.refuse(row, quoting_fault(row.quoting));
      if (!row.fields.back().empty()) has_spare_column_ = false;
      lines_.push_back({.line = row.line, .text = row.text, .separator = row.separator});
      reading_.graph.set_parser_bytes(bytes += row.text.size() + 3 * sizeof(GraphRow));
    });
    if (lines_.empty()) return;
    find_shape();
    const std::vector<std::string> sources = row_labels();
    const std::vector<std::string> targets = headers_ == 0 ? sources : column_labels(sources);
    for (std::size_t from = 0; from < size_; ++from) {
      const GraphRow row = row_at(headers_ + from);
      for (std::size_t to = 0; to < size_; ++to) {
        if (is_arc_cell(rows_, row, row[labels_ + to]))
          reading_.graph.add_arc(sources[from], targets[to]);
      }
    }
    rows_.check_comments();
  }

 private:
  [[nodiscard]] GraphRow row_at(std::size_t at) const {
    GraphRow row = lines_[at];
    row.split_by(row.separator);
    if (has_spare_column_) row.fields.pop_back();
    return row;
  }

  void find_shape() {
    top_ = row_at(0);
    const std::size_t height = lines_.size();
    const std::size_t width = row_at(height - 1).fields.size();
    const bool has_corner = top_.fields.size() < width ||
                            (!is_number(top_[0]) && !is_one_of(lowered(top_[0]), "true false"));
    labels_ = height + 1 == width || (height == width && has_corner) ? 1 : 0;
    size_ = width - labels_;
    headers_ = height - size_;
    if (size_ > 0 && headers_ <= 1 && top_.fields.size() >= size_) return;
    reading_.file.fail_at(0, fmt::format("a matrix is square, but this has {} rows, {} fields in "
                                         "the first and {} in the last; put # before a title",
                                         height, top_.fields.size(), width));
  }

  // Adds the vertices too.
  std::vector<std::string> row_labels() {
    std::vector<std::string> labels;
    for (std::size_t at = 0; at < size_; ++at) {
      const GraphRow row = row_at(headers_ + at);
      if (row.fields.size() != labels_ + size_)
        rows_.refuse(row, fmt::format("expected {} fields", labels_ + size_));
      const std::string by_column =
          headers_ == 1 ? top_.fields[top_.fields.size() - size_ + at] : std::to_string(at);
      labels.push_back(labels_ == 1 ? row.fields[0] : by_column);
      if (labels[at].empty() || reading_.graph.add_vertex(labels[at]) != at) {
        rows_.refuse(row, "each row needs a label of its own; keep only the matrix and its labels");
      }
    }
    return labels;
  }

  // R heads the columns V1, V2, ... beside the rows 1, 2, ...; then they go by place.
  std::vector<std::string> column_labels(const std::vector<std::string>& sources) {
    const auto labels = std::span(top_.fields).last(size_);
    if (std::ranges::is_permutation(sources, labels)) return {labels.begin(), labels.end()};
    if (std::ranges::find_first_of(labels, sources) != labels.end()) {
      rows_.refuse(top_, "the columns must have the same labels as the rows");
    }
    reading_.notice(top_.about("left out these labels, which no row has"), top_.line);
    return sources;
  }

  GraphReading& reading_;
  GraphRows rows_{reading_};
  std::vector<GraphRow> lines_;   // not split, since fields take many times more memory
  bool has_spare_column_ = true;  // a separator ends every row
  GraphRow top_;
  std::size_t size_ = 0;
  std::size_t headers_ = 0;  // rows of labels: 0 or 1
  std::size_t labels_ = 0;   // columns of them
};

}  // namespace

void read_matrix(GraphReading& reading) { MatrixReader(reading).read(); }

}  // namespace gamesum
