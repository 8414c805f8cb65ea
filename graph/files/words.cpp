#include "graph/files/words.hpp"

#include <algorithm>

#include "base/text/csv.hpp"

namespace gamesum {

std::string lowered(std::string_view word) {
  std::string lower(word);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string without_digits(std::string_view word) {
  std::string stem(word);
  std::erase_if(stem, [](char letter) { return letter >= '0' && letter <= '9'; });
  return stem;
}

bool is_one_of(std::string_view word, std::string_view list) {
  for (std::size_t first = 0; first < list.size();) {
    const std::size_t last = std::min(list.find(' ', first), list.size());
    if (list.substr(first, last - first) == word) return true;
    first = last + 1;
  }
  return false;
}

bool is_whole_number(std::string_view word) { return is_made_of(word, "0123456789"); }

bool is_number(std::string_view word) {
  return is_made_of(word, "0123456789.,+-eE%") && contains_any(word, "0123456789") &&
         word[0] != 'e' && word[0] != 'E';
}

bool is_missing_value(std::string_view word) {
  return starts_with_spreadsheet_error(word) ||
         is_one_of(lowered(word), "na n/a nan inf -inf infinity null none nil <na> \\n - ?");
}

}  // namespace gamesum
