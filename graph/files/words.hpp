// Small questions about a word of a graph file.
#pragma once

#include <string>
#include <string_view>

namespace gamesum {

[[nodiscard]] std::string lowered(std::string_view word);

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

// What programs write in place of a number: NaN, n/a, #DIV/0!.
[[nodiscard]] bool is_missing_number(std::string_view word);

}  // namespace gamesum
