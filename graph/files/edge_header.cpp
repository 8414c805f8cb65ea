// A first line is an arc if it is the only line or one of its names comes again. It is a header if
// its words are the usual ones, or unlike the rows below. Title lines may stand above a header.
#include "graph/files/edge_header.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <tuple>

#include "graph/files/column_names.hpp"
#include "graph/files/words.hpp"

namespace gamesum {
namespace {

using EdgeRows = std::span<const EdgeRow>;
using Doubt = EdgeHeading::Doubt;

constexpr std::size_t most_heading_rows = 10;
constexpr std::string_view decimal_digits = "0123456789";

std::string without_digits(std::string_view name) {
  std::string stem(name);
  std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; });
  return stem;
}

bool is_label(std::string_view word) {
  return !word.empty() && !contains_any(word, decimal_digits) && !is_missing_number(word);
}

// The rows under a line that may be a header, whose names are in two columns from `first_` on.
class RowsBelow {
 public:
  explicit RowsBelow(EdgeRows rows) : rows_(rows) {
    const auto blank = [&](const EdgeRow& row) { return row.field(first_).empty(); };
    while (!rows.empty() && std::ranges::all_of(rows, blank) && first_ < rows[0].fields.size()) {
      ++first_;
    }
    for (const EdgeRow& row : rows) {
      widest_ = std::max(widest_, row.width());
      for (const std::string_view name : names_of(row)) {
        if (!name.empty()) names_.push_back(name);
      }
    }
  }

  [[nodiscard]] std::size_t first_column() const { return first_; }

  [[nodiscard]] bool repeat_a_name_of(const EdgeRow& row) const {
    return std::ranges::any_of(rows_, [&](const EdgeRow& other) {
      // Files that were joined have their header twice.
      if (other.fields == row.fields && named_columns(row)) return false;
      return std::ranges::any_of(names_of(row), [&](std::string_view name) {
        return !name.empty() && (name == other.field(first_) || name == other.field(first_ + 1));
      });
    });
  }

  // A sentence: more words than any row has fields, or several where names are one word.
  [[nodiscard]] bool has_title(const EdgeRow& row) const {
    const auto [from, to] = names_of(row);
    const bool prose = row.separator == any_blanks && !rows_.empty() &&
                       rows_[0].separator != any_blanks && rows_[0].separator != "\t" &&
                       !named_columns(row);
    if ((prose || from.ends_with(':')) && !repeat_a_name_of(row)) return true;
    if (row.width() == 1) {
      const auto spaced = [](std::string_view name) { return contains(name, " "); };
      const auto word = *std::ranges::find_if_not(row.fields, &std::string::empty);
      return spaced(word) && !row.text.ends_with('"') && std::ranges::none_of(names_, spaced);
    }
    const auto known = [&](std::string_view word) { return std::ranges::count(names_, word) > 0; };
    if (row.width() <= std::max<std::size_t>(widest_, 2) || is_arrow(row.separator) ||
        std::all_of(row.fields.begin() + 1, row.fields.end(), known)) {
      return false;
    }
    const bool wordy = std::any_of(row.fields.begin() + 2, row.fields.end(), is_label);
    if (std::ranges::none_of(row.fields, known)) return wordy || is_unlike(from);
    return wordy && (is_unlike(from) || is_unlike(to));
  }

  [[nodiscard]] bool has_header(const EdgeRow& row) const {
    const auto [from, to] = names_of(row);
    if (row.width() == 1) return !is_number(from) && all_names(&is_number);
    if (named_columns(row) || (is_unlike(from) && is_unlike(to))) return true;
    if (from.empty() && row.width() >= 2) return true;  // over a column of row numbers
    for (std::size_t column = first_ + 2; column < row.fields.size(); ++column) {
      if (is_label(row.fields[column]) && is_numeric(column)) return true;
    }
    return false;
  }

  // Whether a row whose names never come again is still plainly one of these.
  [[nodiscard]] bool has_peer(const EdgeRow& row) const {
    const std::string_view from = row.field(first_);
    if (row.width() > 1) return is_arrow(row.separator) || is_number(row.field(first_ + 2));
    return all_names([&](std::string_view name) {
      return without_digits(name) == without_digits(from) || (name.size() == 1 && from.size() == 1);
    });
  }

 private:
  [[nodiscard]] std::array<std::string_view, 2> names_of(const EdgeRow& row) const {
    return {row.field(first_), row.field(first_ + 1)};
  }

  [[nodiscard]] bool all_names(const auto& test) const {
    return !names_.empty() && std::ranges::all_of(names_, test);
  }

  [[nodiscard]] bool is_numeric(std::size_t column) const {
    const auto number = [&](const EdgeRow& row) { return is_number(row.field(column)); };
    return 2 * static_cast<std::size_t>(std::ranges::count_if(rows_, number)) > rows_.size();
  }

  // Whether all names have something in common that `word` lacks.
  [[nodiscard]] bool is_unlike(std::string_view word) const {
    if (word.empty() || is_number(word)) return false;
    const auto numbered = [](std::string_view name) { return contains_any(name, decimal_digits); };
    const auto shares_stem = [&](std::string_view name) {
      return numbered(name) && without_digits(name) == without_digits(names_[0]);
    };
    const auto starts_in = [](char least, char most) {
      return [=](std::string_view name) { return name[0] >= least && name[0] <= most; };
    };
    return (all_names(numbered) && !numbered(word)) ||
           (all_names(shares_stem) && !shares_stem(word)) ||
           (all_names([](std::string_view name) { return name.size() <= 2; }) && word.size() > 2) ||
           (rows_.size() > 2 && all_names(starts_in('a', 'z')) && starts_in('A', 'Z')(word));
  }

  EdgeRows rows_;
  std::size_t first_ = 0;
  std::size_t widest_ = 0;
  std::vector<std::string_view> names_;
};

// Whether the rows down to `last` are a header with title lines above it, or title lines alone.
bool is_heading(EdgeRows sample, std::size_t last) {
  const RowsBelow below(sample.subspan(last + 1));
  const EdgeRow& header = sample[last];
  const bool titled = below.has_title(header);
  const bool firm = is_plainly_header(header);
  if (!firm && !titled && (!below.has_header(header) || below.repeat_a_name_of(header))) {
    return false;
  }
  return std::ranges::all_of(sample.first(last), [&](const EdgeRow& above) {
    if (below.has_title(above)) return true;
    if (firm) return !is_plainly_header(above);
    if (titled || below.repeat_a_name_of(above)) return false;
    return named_columns(header) || (above.width() != header.width() && header.width() > 1);
  });
}

// R writes quoted row numbers in a column that its header leaves out.
bool has_unnamed_row_numbers(const EdgeRow& header, EdgeRows below) {
  return !below.empty() && below[0].text.starts_with("\"1\"") &&
         below[0].fields.size() == header.fields.size() + 1 && header.width() > 1;
}

EdgeHeading heading_of(EdgeRows sample, std::size_t rows) {
  const EdgeRows below = sample.subspan(rows);
  const std::size_t first = RowsBelow(below).first_column();
  EdgeHeading heading{.rows = rows, .from = first, .to = first + 1};
  if (rows == 0) return heading;
  const EdgeRow& header = sample[rows - 1];
  std::size_t shift = has_unnamed_row_numbers(header, below) ? 1 : 0;
  if (const auto named = named_columns(header)) {
    std::tie(heading.from, heading.to) = *named;
  } else if (header.field(first).empty() && header.width() >= 2) {
    shift = 1;
  }
  heading.from += shift;
  heading.to += shift;
  heading.names_other_columns = header.width() > 2 && !RowsBelow(below).has_title(header);
  return heading;
}

}  // namespace

EdgeHeading find_heading(EdgeRows sample, std::optional<bool> header) {
  if (sample.empty() || header == false) return heading_of(sample, 0);
  if (sample.size() == 1) {
    return heading_of(sample, header == true || is_plainly_header(sample[0]) ? 1 : 0);
  }
  const RowsBelow below(sample.subspan(1));
  for (std::size_t rows = std::min(sample.size() - 1, most_heading_rows); rows > 0; --rows) {
    if (!is_heading(sample, rows - 1)) continue;
    EdgeHeading heading = heading_of(sample, rows);
    if (!header && rows == 1 && !is_plainly_header(sample[0]) && sample[0].width() <= 2 &&
        heading.from == below.first_column()) {
      heading.doubt = Doubt::skipped;
    }
    return heading;
  }
  if (header) return heading_of(sample, 1);
  EdgeHeading heading = heading_of(sample, 0);
  if (below.repeat_a_name_of(sample[0])) return heading;
  const auto numeric = [](const std::string& field) { return field.empty() || is_number(field); };
  if (std::ranges::all_of(sample[0].fields, numeric)) {
    heading.doubt = Doubt::counts;
  } else if (!below.has_peer(sample[0])) {
    heading.doubt = Doubt::kept;
  }
  return heading;
}

}  // namespace gamesum
