// Small questions about a word of a graph file.
#pragma once

#include <string>
#include <string_view>

namespace gamesum {

[[nodiscard]] std::string lowered(std::string_view word);
[[nodiscard]] std::string without_digits(std::string_view word);

[[nodiscard]] inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

[[nodiscard]] inline bool contains_any(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}

[[nodiscard]] inline bool is_made_of(std::string_view text, std::string_view letters) {
  return !text.empty() && text.find_first_not_of(letters) == std::string_view::npos;
}

// Whether `word` is in `list`, whose words are split by spaces.
[[nodiscard]] bool is_one_of(std::string_view word, std::string_view list);

[[nodiscard]] bool is_whole_number(std::string_view word);

// A number in any of the usual spellings: -3, 0.5, 0,5, 1e-3, 40%.
[[nodiscard]] bool is_number(std::string_view word);

// What programs write in place of a value: NA, null, #DIV/0!.
[[nodiscard]] bool is_missing_value(std::string_view word);

// A weight, or attributes as NetworkX and DOT write them.
[[nodiscard]] inline bool is_annotation(std::string_view word) {
  return is_number(word) || is_missing_value(word) || contains_any(word.substr(0, 1), "{[:");
}

// What a notice about the first of `count` things adds.
[[nodiscard]] inline std::string and_more(std::size_t count) {
  return count > 1 ? " (and " + std::to_string(count - 1) + " more)" : "";
}

}  // namespace gamesum
