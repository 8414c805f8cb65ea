#include "graph/files/column_names.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "graph/files/words.hpp"

namespace gamesum {
namespace {

using ColumnPair = std::pair<std::size_t, std::size_t>;

// "FromNodeId" is "from", and "node_1" is "1".
std::string gist_of(std::string_view heading) {
  std::string gist = lowered(heading);
  std::erase_if(gist, [](char letter) { return contains(" _-.:()", {&letter, 1}); });
  for (const std::string_view filler : {"id", "name", "node", "vertex", "state", "position"}) {
    if (gist.size() > filler.size() && gist.ends_with(filler)) {
      gist.resize(gist.size() - filler.size());
    } else if (gist.size() > filler.size() && gist.starts_with(filler)) {
      gist.erase(0, filler.size());
    }
  }
  return gist;
}

// These say which way the arc goes, so their columns may stand anywhere.
std::optional<ColumnPair> columns_by_direction(const EdgeRow& row) {
  const auto column_of = [&](std::string_view words) {
    const auto named = [&](const std::string& field) { return is_one_of(gist_of(field), words); };
    return static_cast<std::size_t>(std::ranges::find_if(row.fields, named) - row.fields.begin());
  };
  const std::size_t from = column_of("from source src origin von quelle de origen");
  const std::size_t to = column_of("to target tgt dst dest destination nach ziel vers destino");
  if (std::max(from, to) == row.fields.size()) return std::nullopt;
  // Among blanks, "moves from heap to heap" is a title.
  if (row.separator == any_blanks && std::max(from, to) - std::min(from, to) > 1) {
    return std::nullopt;
  }
  return ColumnPair{from, to};
}

bool is_usual_pair(std::string_view left, std::string_view right) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> pairs{{
      {"parent child tail head u", "parent child children tail head v"},
      {"start begin source src from", "end finish stop sink"},
      {"position state node vertex current before predecessor pred",
       "move next successor succ option after neighbor neighbour"},
      {"node1 vertex1 id1 nodea", "node2 vertex2 id2 nodeb"},
      {"cause caller", "effect callee"},
  }};
  const auto says = [](std::string_view field, std::string_view words) {
    std::string plain = lowered(field);
    std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_'; });
    return is_one_of(plain, words) || is_one_of(gist_of(field), words);
  };
  return std::ranges::any_of(
      pairs, [&](const auto& pair) { return says(left, pair.first) && says(right, pair.second); });
}

}  // namespace

std::optional<ColumnPair> named_columns(const EdgeRow& row) {
  if (const auto columns = columns_by_direction(row)) return columns;
  const std::size_t first =
      std::ranges::find_if_not(row.fields, &std::string::empty) - row.fields.begin();
  if (!is_usual_pair(row.field(first), row.field(first + 1))) return std::nullopt;
  return ColumnPair{first, first + 1};
}

bool is_plainly_header(const EdgeRow& row) {
  if (row.width() < 3 || std::ranges::any_of(row.fields, is_number)) return false;
  if (row.separator != any_blanks && columns_by_direction(row)) return true;
  return is_one_of(lowered(row.fields[2]), "weight weights cost capacity distance") ||
         (named_columns(row) && is_one_of(lowered(row.fields[2]), "label type value w"));
}

}  // namespace gamesum
