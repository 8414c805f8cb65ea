#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/csv.hpp"

namespace gamesum {

// A line of an edge list that is neither blank nor a comment.
struct EdgeRow {
  std::uint64_t line = 0;
  std::string text;
  std::vector<std::string> fields;
  std::string_view separator;  // the one that gave the fields
  Quoting quoting = Quoting::sound;

  [[nodiscard]] std::string_view field(std::size_t column) const {
    return column < fields.size() ? std::string_view(fields[column]) : std::string_view();
  }

  // The number of fields that are not empty.
  [[nodiscard]] std::size_t width() const;
};

[[nodiscard]] bool is_arrow(std::string_view separator);

// False for "(1", which a comma cut out of "(1,2)".
[[nodiscard]] bool is_whole_name(std::string_view name);

// How the rows of one edge list are split, as its first rows show.
class EdgeDialect {
 public:
  explicit EdgeDialect(std::span<const EdgeRow> sample);

  [[nodiscard]] std::string_view separator() const { return separator_; }

  // Whether this is part of a name or a value in the first rows, and so no separator.
  [[nodiscard]] bool is_in_names(std::string_view separator) const;

  // Sets the row's fields. One that the file's separator does not divide may use another.
  void split(EdgeRow& row) const;

 private:
  void split_by(std::string_view separator, EdgeRow& row) const;

  std::string_view separator_;
  std::string names_;    // the names of the first rows, a line each
  char terminator_ = 0;  // what ends every row, as in "a -> b;"
};

}  // namespace gamesum
