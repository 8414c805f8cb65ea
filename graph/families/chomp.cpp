#include "graph/families/chomp.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container/small_vector.hpp>

#include "base/limits.hpp"
#include "base/units.hpp"
#include "gamesum/error.hpp"
#include "graph/families/term_arguments.hpp"

namespace gamesum {
namespace {

std::size_t tabled_rows(std::size_t rows) { return rows < 2 ? 0 : rows - 2; }

}  // namespace

Chomp::Chomp(std::size_t rows, std::uint64_t columns)
    : rows_(rows), columns_(columns), boards_below_(tabled_rows(rows) * (columns + 2)) {
  for (std::size_t row = tabled_rows(rows); row-- > 0;) {
    for (std::uint64_t length = 1; length <= columns + 1; ++length) {
      boards_below_[row * (columns + 2) + length] =
          boards_below(row, length - 1) + boards_below(row + 1, length);
    }
  }
}

Vertex Chomp::vertex_of(std::span<const std::uint64_t> lengths) const {
  std::uint64_t below = 0;
  for (std::size_t row = 0; row < rows_; ++row) below += boards_below(row, lengths[row]);
  return below - 1;
}

std::uint64_t Chomp::take_row(std::size_t row, std::uint64_t most, std::uint64_t& rest) const {
  std::uint64_t length = rest;
  if (row + 1 < rows_) {
    // A binary search with no branch to mispredict.
    length = 0;
    for (std::uint64_t open = most + 1; open > 1; open -= open / 2) {
      length += boards_below(row, length + open / 2) <= rest ? open / 2 : 0;
    }
  }
  rest -= boards_below(row, length);
  return length;
}

void Chomp::coordinates(Vertex vertex, std::span<std::uint64_t> out) const {
  std::uint64_t rest = vertex + 1;
  std::uint64_t length = columns_;
  for (std::size_t row = 0; row < rows_; ++row) out[row] = length = take_row(row, length, rest);
}

// Bites in one column, taken from the last row up, each cut one more row than the one before.
bool Chomp::any_successor(Vertex from, FunctionRef<bool(Vertex)> test) const {
  boost::container::small_vector<std::uint64_t, 32> storage(rows_);
  const std::span lengths(storage.data(), storage.size());
  coordinates(from, lengths);
  std::size_t height = rows_;
  for (std::uint64_t column = 0; height > 0; ++column) {
    while (height > 0 && lengths[height - 1] <= column) --height;
    const std::size_t first_row = column == 0 ? 1 : 0;
    Vertex to = from;
    for (std::size_t row = height; row-- > first_row;) {
      to -= boards_below(row, lengths[row]) - boards_below(row, column);
      if (test(to)) return true;
    }
  }
  return false;
}

// The first row that differs shows the bite, which must then account for all the later rows.
bool Chomp::is_move(Vertex from, Vertex to) const {
  if (to >= from) return false;
  std::uint64_t rest_before = from + 1;
  std::uint64_t rest_after = to + 1;
  std::uint64_t before = columns_;
  std::uint64_t after = columns_;
  std::size_t row = 0;
  for (; before == after; ++row) {
    before = take_row(row, before, rest_before);
    after = take_row(row, after, rest_after);
  }
  for (; row < rows_; ++row) {
    before = take_row(row, before, rest_before);
    rest_after -= boards_below(row, std::min(before, after));
  }
  return rest_after == 0;
}

Level Chomp::tier(Vertex vertex) const {
  std::uint64_t rest = vertex + 1;
  std::uint64_t length = columns_;
  std::uint64_t squares = 0;
  for (std::size_t row = 0; rest != 0; ++row) squares += length = take_row(row, length, rest);
  return squares - 1;
}

std::optional<Vertex> Chomp::find(std::span<const std::string> words) const {
  std::vector<std::uint64_t> lengths;
  for (const std::string& word : words) {
    const auto length = parse_coordinate(word);
    if (!length || *length > (lengths.empty() ? columns_ : lengths.back())) return std::nullopt;
    lengths.push_back(*length);
  }
  if (lengths[0] == 0) return std::nullopt;
  return vertex_of(lengths);
}

std::uint64_t Chomp::bytes() const { return boards_below_.size() * sizeof(std::uint64_t); }

namespace {

// There are (rows + columns choose rows) boards, the empty one included.
Footprint chomp_footprint(std::uint64_t rows, std::uint64_t columns) {
  constexpr double far_too_many = 1e280;
  const auto longer = static_cast<double>(std::max(rows, columns));
  double boards = 1;
  for (std::uint64_t k = 1; k <= std::min(rows, columns) && boards < far_too_many; ++k) {
    boards = boards * (longer + static_cast<double>(k)) / static_cast<double>(k);
  }
  return {.positions = boards - 1,
          .exact = boards < far_too_many,
          .bytes = static_cast<double>(tabled_rows(rows)) * static_cast<double>(columns + 2) *
                   sizeof(std::uint64_t)};
}

ParsedTerm parse_chomp(TermArguments& arguments) {
  const std::uint64_t rows = arguments.at_least(1, arguments.required("rows"));
  const std::uint64_t columns = arguments.at_least(1, arguments.required("cols"));
  if (rows > limits::chomp_rows) {
    throw TooLarge(fmt::format(
        "chomp({},{}) passes the limit of {} rows; the bar on its side is the same game", rows,
        columns, with_commas(limits::chomp_rows)));
  }
  return {.notation = fmt::format("chomp({},{})", rows, columns),
          .footprint = [=] { return chomp_footprint(rows, columns); },
          .build = [=](const Resources&) { return std::make_shared<const Chomp>(rows, columns); }};
}

}  // namespace

extern constexpr Family chomp_family{
    "chomp(rows, cols)", "A chocolate bar: eat a square and all beyond it, never the poisoned one.",
    "chomp(8, 10)", parse_chomp};

}  // namespace gamesum
