#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"
#include "base/text/csv.hpp"
#include "graph/files/reading.hpp"

namespace gamesum {

// A line that is neither blank nor a comment.
struct GraphRow {
  std::uint64_t line = 0;
  std::string text;
  std::vector<std::string> fields;
  std::string_view separator;  // the one that gave the fields
  Quoting quoting = Quoting::sound;

  void split_by(std::string_view sign) {
    separator = sign;
    quoting = split_fields(text, sign, fields, true);
  }

  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < fields.size() ? std::string_view(fields[column]) : std::string_view();
  }

  // The number of fields that are not empty.
  [[nodiscard]] std::size_t width() const;
  [[nodiscard]] bool has_arrow() const { return separator.size() > 1; }
  [[nodiscard]] bool has_quotes() const { return text.find('"') != std::string::npos; }

  // For messages.
  [[nodiscard]] std::string excerpt() const;
  [[nodiscard]] std::string about(std::string_view what) const {
    return fmt::format(R"(in "{}": {})", excerpt(), what);
  }
};

// The rows of a file, split into fields. The first rows are a sample that shows the separator,
// and the rest streams.
class GraphRows {
 public:
  explicit GraphRows(GraphReading& reading);

  [[nodiscard]] std::span<const GraphRow> sample() const { return sample_; }
  [[nodiscard]] std::string_view separator() const { return separator_; }

  // Visits every row from the sample's `first` on. It can be called once.
  void for_each(std::size_t first, FunctionRef<void(const GraphRow&)> visit);

  // Once the graph is read: points out comments that look like rows.
  void check_comments();

  [[noreturn]] void refuse(const GraphRow& row, std::string_view why) const {
    reading_.file.fail_at(row.line, row.about(why));
  }

 private:
  bool read(GraphRow& row);
  void split(GraphRow& row) const;

  GraphReading& reading_;
  std::vector<GraphRow> sample_;
  std::vector<GraphRow> comments_;
  std::string_view separator_;
  std::string names_;    // of the sample, a line each
  char terminator_ = 0;  // what ends the rows, as in "a -> b;"
};

}  // namespace gamesum
