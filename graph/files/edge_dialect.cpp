// The separator is the first of a list that divides most of the first rows. Where several do, as
// in "3,2 3,1", the right one is that under which the targets of some rows are sources of others.
#include "graph/files/edge_dialect.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "graph/files/words.hpp"

namespace gamesum {
namespace {

constexpr std::array<std::string_view, 9> edge_separators{"-->", "->", "→", "=>",      "\t",
                                                          ";",   ",",  "|", any_blanks};

bool is_divided(const EdgeRow& row) {
  return row.quoting != Quoting::text_after_quote && row.width() >= 2;
}

// Blanks divide "a, b" and "a -> b" too, but wrongly.
bool has_stray_separator(const EdgeRow& row) {
  if (row.separator != any_blanks || row.text.starts_with('"')) return false;
  const std::string_view second = row.field(1);
  return row.field(0).ends_with(',') || row.field(0).ends_with(';') || second == "," ||
         second == ";" || is_arrow(second);
}

struct SeparatorTrial {
  std::string_view separator;
  std::size_t votes = 0;  // two for each row that it divides; one for the first, maybe a title
  std::size_t links = 0;  // names that are both a source and a target
  std::size_t widest = 0;
};

SeparatorTrial try_separator(std::string_view separator, std::span<const EdgeRow> sample) {
  SeparatorTrial trial{separator};
  std::set<std::string> sources;
  std::set<std::string> targets;
  EdgeRow split;
  for (const EdgeRow& row : sample) {
    if (separator != any_blanks && !contains(row.text, separator)) continue;
    split.quoting = split_fields(row.text, separator, split.fields, true);
    if (!is_divided(split)) continue;
    std::erase(split.fields, "");
    const bool quoted = contains(row.text, "\"");
    if (quoted ? ends_inside_quotes(split.fields[0]) : !is_whole_name(split.fields[0])) continue;
    trial.votes += &row == sample.data() ? 1 : 2;
    trial.widest = std::max(trial.widest, split.fields.size());
    sources.insert(split.fields[0]);
    targets.insert(split.fields[1]);
  }
  for (const std::string& target : targets) trial.links += sources.count(target);
  return trial;
}

std::string_view choose_separator(std::span<const EdgeRow> sample) {
  std::vector<SeparatorTrial> trials;
  for (const auto separator : edge_separators) trials.push_back(try_separator(separator, sample));
  const std::size_t most = std::ranges::max(trials, {}, &SeparatorTrial::votes).votes;
  if (most == 0) return any_blanks;
  std::erase_if(trials, [&](const SeparatorTrial& trial) { return 2 * trial.votes < most; });
  // Blanks are in many names, so they win against a sign only with two names and a weight.
  const auto linked = std::ranges::find_if(trials, [](const SeparatorTrial& trial) {
    return trial.links > 0 && (trial.separator != any_blanks || trial.widest <= 3);
  });
  return linked == trials.end() || is_arrow(trials[0].separator) ? trials[0].separator
                                                                 : linked->separator;
}

char terminator_of(std::span<const EdgeRow> sample, std::string_view separator) {
  for (const char sign : {';', ','}) {
    const auto ended = [&](const EdgeRow& row) { return trimmed(row.text).ends_with(sign); };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(sample, ended));
    if (separator[0] != sign && count > 0 && 2 * count >= sample.size()) return sign;
  }
  return 0;
}

}  // namespace

std::size_t EdgeRow::width() const {
  return fields.size() - std::ranges::count_if(fields, &std::string::empty);
}

bool is_arrow(std::string_view separator) {
  const auto arrows = std::span(edge_separators).first(4);
  return separator.size() > 1 && std::ranges::find(arrows, separator) != arrows.end();
}

bool is_whole_name(std::string_view name) {
  const auto opens_only = [&](std::string_view opening, std::string_view closing) {
    return name.starts_with(opening) && !contains(name.substr(opening.size()), closing);
  };
  return !opens_only("(", ")") && !opens_only("[", "]") && !opens_only("{", "}") &&
         !opens_only("“", "”");
}

EdgeDialect::EdgeDialect(std::span<const EdgeRow> sample)
    : separator_(choose_separator(sample)), terminator_(terminator_of(sample, separator_)) {
  // The first row may be a title or a header, whose words are no names.
  for (EdgeRow row : sample.subspan(sample.size() > 1 ? 1 : 0)) {
    split_by(separator_, row);
    if (!is_divided(row) || has_stray_separator(row)) continue;
    names_ += std::string(row.field(0)) + '\n' + std::string(row.field(1)) + '\n';
  }
}

bool EdgeDialect::is_in_names(std::string_view separator) const {
  return contains(names_, separator);
}

void EdgeDialect::split(EdgeRow& row) const {
  split_by(separator_, row);
  if (row.fields.size() > 1 ? !has_stray_separator(row) : row.quoting == Quoting::unclosed) return;
  if (!contains_any(row.text, " \t,;>→")) return;
  for (const std::string_view other : edge_separators) {
    if (other == separator_ || other == "|") continue;
    split_by(other, row);
    if (is_divided(row) && !is_in_names(other)) return;
  }
  split_by(separator_, row);
}

void EdgeDialect::split_by(std::string_view separator, EdgeRow& row) const {
  std::string_view text = row.text;
  if (terminator_ != 0 && trimmed(text).ends_with(terminator_)) {
    text = text.substr(0, text.rfind(terminator_));
  }
  row.separator = separator;
  row.quoting = split_fields(text, separator, row.fields, true);
}

}  // namespace gamesum
