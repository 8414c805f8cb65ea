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

struct UsualPair {
  std::string_view sources;
  std::string_view targets;
  bool has_direction;  // if not, the arc goes from left to right in either order
};

constexpr std::array<UsualPair, 5> usual_pairs{{
    {"parent tail u", "child children head v", false},
    {"start begin source src from", "end finish stop sink", true},
    {"position state node vertex current before predecessor pred",
     "move next successor succ option after neighbor neighbour", true},
    {"node1 vertex1 id1 nodea", "node2 vertex2 id2 nodeb", true},
    {"cause caller", "effect callee", true},
}};

bool heading_says(std::string_view heading, std::string_view words) {
  std::string plain = lowered(heading);
  std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '_'; });
  return is_one_of(plain, words) || is_one_of(gist_of(heading), words);
}

}  // namespace

std::optional<ColumnPair> named_columns(const EdgeRow& row) {
  if (const auto columns = columns_by_direction(row)) return columns;
  const std::size_t first =
      std::ranges::find_if_not(row.fields, &std::string::empty) - row.fields.begin();
  for (const UsualPair& pair : usual_pairs) {
    const auto fits = [&](std::size_t from, std::size_t to) {
      return heading_says(row.field(from), pair.sources) &&
             heading_says(row.field(to), pair.targets);
    };
    if (fits(first, first + 1)) return ColumnPair{first, first + 1};
    if (!fits(first + 1, first)) continue;
    return pair.has_direction ? ColumnPair{first + 1, first} : ColumnPair{first, first + 1};
  }
  return std::nullopt;
}

bool is_plainly_header(const EdgeRow& row) {
  if (row.width() < 3 || std::ranges::any_of(row.fields, is_number)) return false;
  if (row.separator != any_blanks && columns_by_direction(row)) return true;
  return is_one_of(lowered(row.fields[2]), "weight weights cost capacity distance") ||
         (named_columns(row) && is_one_of(lowered(row.fields[2]), "label type value w"));
}

}  // namespace gamesum
