// Lines are "key: value". One that is indented and starts with no key continues the one before.
#include "lab/theorems/theorem_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "base/limits.hpp"
#include "base/text/csv.hpp"
#include "base/text/spelling.hpp"
#include "lab/expression/variables.hpp"
#include "lab/theorems/formula_claim.hpp"

namespace gamesum {
namespace {

constexpr std::array<std::string_view, 10> theorem_keys{
    "gamesum-theorem", "name",  "statement", "expect", "for", "game", "play",
    "where",           "p-iff", "grundy-is"};

class TheoremLines {
 public:
  explicit TheoremLines(TextFile& file) : file_(file) {
    while (const auto line = file.next_line()) {
      const std::string_view text = trimmed(*line);
      if (!text.empty() && !text.starts_with('#')) read(text, text.data() != line->data());
    }
    if (last_ == nullptr) throw BadInput(fmt::format("{} is empty", file.name()));
  }

  [[nodiscard]] std::optional<FileValue> find(std::string_view key) const {
    const auto entry = values_.find(key);
    return entry == values_.end() ? std::nullopt : std::optional(entry->second);
  }

  [[nodiscard]] FileValue require(std::string_view key) const {
    if (const auto value = find(key)) return *value;
    throw BadInput(fmt::format("{} has no line '{}:'", file_.name(), key));
  }

  [[nodiscard]] std::vector<FileLoop> loops() const {
    std::vector<FileLoop> all;
    for (auto [entry, end] = values_.equal_range("for"); entry != end; ++entry) {
      const auto& [text, line] = entry->second;
      const std::size_t equals = text.find('=');
      const std::string variable(trimmed(std::string_view(text).substr(0, equals)));
      if (equals == std::string::npos || !is_variable_name(variable)) {
        file_.fail_at(line, "expected a variable and its values, as in 'for: n = 1..9'");
      }
      if (variable == "scale" || std::ranges::count(all, variable, &FileLoop::variable) > 0) {
        file_.fail_at(line, fmt::format("the variable '{}' already has a value", variable));
      }
      if (all.size() == limits::nesting) file_.fail_at(line, "too many 'for' lines");
      all.push_back({variable, {text.substr(equals + 1), line}});
    }
    return all;
  }

 private:
  void read(std::string_view text, bool is_indented) {
    const std::size_t colon = text.find(':');
    const std::string key = folded_name(text.substr(0, colon));
    const bool has_key =
        colon != std::string_view::npos && std::ranges::count(theorem_keys, key) > 0;
    const std::string value(has_key ? trimmed(text.substr(colon + 1)) : text);
    if (last_ == nullptr) check_version(key, value);
    if (has_key) {
      if (key != "for" && values_.contains(key))
        file_.fail(fmt::format("a second line '{}:'", key));
      last_ = &values_.emplace(key, FileValue{value, file_.line_number()})->second;
    } else if (is_indented) {
      last_->text += (last_->text.empty() ? "" : " ") + value;
    } else if (colon == std::string_view::npos) {
      file_.fail("expected 'key: value'; indent a line that continues the one before");
    } else {
      file_.fail(fmt::format("unknown key '{}'; {}", key, suggestion(key, theorem_keys)));
    }
  }

  void check_version(std::string_view key, std::string_view value) const {
    if (key != theorem_keys[0]) file_.fail("a theorem file starts with 'gamesum-theorem: 1'");
    if (value != "1") {
      file_.fail(fmt::format("this file has version {}, and only version 1 is known", value));
    }
  }

  const TextFile& file_;
  std::multimap<std::string, FileValue, std::less<>> values_;
  FileValue* last_ = nullptr;
};

}  // namespace

Theorem read_theorem(TextFile& file) {
  const TheoremLines lines(file);
  const bool of_values = lines.find("grundy-is").has_value();
  if (of_values == lines.find("p-iff").has_value()) {
    throw BadInput(fmt::format("{} needs one of the lines 'p-iff:' and 'grundy-is:'", file.name()));
  }
  const FormulaClaim claim{.file = file.name(),
                           .loops = lines.loops(),
                           .game = lines.require("game"),
                           .play = lines.find("play").value_or(FileValue{}),
                           .formula = lines.require(of_values ? "grundy-is" : "p-iff"),
                           .is_of_grundy_values = of_values,
                           .where = lines.find("where")};
  const FileValue expect = lines.find("expect").value_or(FileValue{"holds"});
  const std::string expected = folded_name(expect.text);
  if (expected != "holds" && expected != "refuted") {
    file.fail_at(expect.line, "expected 'holds' or 'refuted'");
  }
  const std::string stem = std::filesystem::path(file.name()).stem();
  return {lines.find("name").value_or(FileValue{stem}).text, lines.require("statement").text,
          [claim](const Experiment& experiment) { return claim.test(experiment); },
          expected == "holds",
          [claim](const Experiment& experiment) { return claim.files(experiment); }};
}

}  // namespace gamesum
