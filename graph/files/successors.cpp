// Each row is a vertex, perhaps a colon or an arrow, and its successors.
#include <algorithm>

#include "graph/files/heading.hpp"
#include "graph/files/words.hpp"

namespace gamesum {
namespace {

// The names in `text`, which is part of `row`.
std::vector<std::string> listed_names(const GraphRows& rows, const GraphRow& row,
                                      std::string_view text) {
  GraphRow list{.text = std::string(text)};
  for (const std::string_view separator : {",", ";", "\t", " "}) {
    list.split_by(separator);
    if (list.fields.size() > 1 && list.quoting == Quoting::sound) break;
  }
  if (list.quoting != Quoting::sound) rows.refuse(row, quoting_fault(list.quoting));
  std::erase(list.fields, "");
  for (const std::string& name : list.fields) {
    const std::string_view bare = std::string_view(name).substr(0, name.find_first_of("([{"));
    if ((contains_any(bare, " \t:;") || contains(bare, "->")) && !contains(text, '"' + name)) {
      rows.refuse(row, fmt::format(R"(if "{}" is one name, put it in double quotes)", name));
    }
  }
  return std::move(list.fields);
}

// The row before and after its colon or arrow, if that follows the first name.
std::optional<std::pair<std::string_view, std::string_view>> around_sign(std::string_view text) {
  const std::size_t head = text.starts_with('"') ? text.find('"', 1) + 1 : 0;
  const std::string_view unquoted =
      text.substr(0, std::min(text.find('"', head), text.find(" # ")));
  for (const std::string_view sign : {"-->", "->", "→", "=>", ":"}) {
    const std::size_t at = unquoted.find(sign, head);
    if (at == std::string_view::npos) continue;
    std::string_view tail = trimmed(text.substr(at + sign.size()));
    // The brackets of a list, unless names are in them too.
    if (!tail.starts_with(text[0]) && ((tail.starts_with('[') && tail.ends_with(']')) ||
                                       (tail.starts_with('{') && tail.ends_with('}')))) {
      tail = tail.substr(1, tail.size() - 2);
    }
    return std::pair{text.substr(0, at), tail};
  }
  return std::nullopt;
}

}  // namespace

void read_successors(GraphReading& reading) {
  GraphRows rows(reading);
  const auto sample = rows.sample();
  const bool has_header =
      !sample.empty() && reading.options.header.value_or(named_columns(sample[0]).has_value());
  if (has_header && !named_columns(sample[0])) {
    reading.notice(sample[0].about("left out this line as a header"), sample[0].line);
  }
  const bool has_signs = std::ranges::any_of(
      sample, [](const GraphRow& row) { return around_sign(trimmed(row.text)).has_value(); });
  rows.for_each(has_header ? 1 : 0, [&](const GraphRow& row) {
    const auto parts = around_sign(trimmed(row.text));
    std::vector<std::string> names = listed_names(rows, row, parts ? parts->first : row.text);
    if (names.empty() || contains_any(trimmed(row.text).substr(0, 1), ",;"))
      rows.refuse(row, "no vertex starts the row");
    if (names.size() > 1 && has_signs) {
      rows.refuse(row,
                  "expected one vertex before the colon or arrow; put a name with blanks in "
                  "double quotes, and # before a title");
    }
    if (parts) std::ranges::move(listed_names(rows, row, parts->second), std::back_inserter(names));
    reading.graph.add_vertex(names[0]);
    for (const std::string& to : std::span(names).subspan(1)) reading.graph.add_arc(names[0], to);
  });
  rows.check_comments();
  check_vertex_names(reading);
}

}  // namespace gamesum
