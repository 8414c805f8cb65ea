#include "graph/model/component.hpp"

#include <charconv>

namespace gamesum {

std::optional<std::uint64_t> parse_coordinate(const std::string& word) {
  const std::size_t first = word.find_first_not_of(" \t");
  if (first == std::string::npos) return std::nullopt;
  const char* const end = word.data() + word.find_last_not_of(" \t") + 1;
  std::uint64_t value = 0;
  const auto [stop, error] = std::from_chars(word.data() + first, end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

}  // namespace gamesum
