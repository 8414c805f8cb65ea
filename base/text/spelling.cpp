#include "base/text/spelling.hpp"

#include <algorithm>
#include <vector>

namespace gamesum {
namespace {

bool is_ascii_blank(char letter) { return letter == ' ' || ('\t' <= letter && letter <= '\r'); }

bool continues_a_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

// The fewest insertions, deletions, changes and swaps of neighbours that turn one into the other.
std::size_t edit_distance(std::string_view one, std::string_view other) {
  std::vector distance(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t i = 0; i <= one.size(); ++i) {
    for (std::size_t j = 0; j <= other.size(); ++j) {
      std::size_t& best = distance[i][j] = std::max(i, j);
      if (i == 0 || j == 0) continue;
      best = std::min({distance[i - 1][j] + 1, distance[i][j - 1] + 1,
                       distance[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1]) {
        best = std::min(best, distance[i - 2][j - 2] + 1);
      }
    }
  }
  return distance.back().back();
}

}  // namespace

std::string folded_name(std::string_view name) {
  std::string folded;
  for (const char letter : name) {
    if (is_ascii_blank(letter)) continue;
    folded += 'A' <= letter && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return folded;
}

std::string suggestion(std::string_view word, std::span<const std::string_view> names) {
  constexpr std::size_t longest_compared = 64;
  const std::string typed = folded_name(word.substr(0, longest_compared));
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(typed.size(), 1) / 3 + 2;
  std::string all;
  for (const std::string_view name : names) {
    all.append(all.empty() ? "" : ", ").append(name);
    const bool is_part = typed.size() >= 3 && (name.starts_with(typed) || typed.starts_with(name));
    const std::size_t distance = std::min(edit_distance(typed, name), is_part ? 2 : least);
    if (distance < least && distance < typed.size()) {
      least = distance;
      nearest = name;
    }
  }
  return nearest.empty() ? "choose from " + all : "did you mean '" + std::string(nearest) + "'?";
}

std::string with_caret(std::string_view cause, std::string_view text, std::size_t offset) {
  constexpr std::size_t bytes_before = 60;
  constexpr std::size_t bytes_after = 30;
  offset = std::min(offset, text.size());
  std::size_t first = offset - std::min(offset, bytes_before);
  std::size_t last = std::min(text.size(), offset + bytes_after);
  while (first < offset && continues_a_character(text[first])) ++first;
  while (last > offset && last < text.size() && continues_a_character(text[last])) --last;

  std::string line = first > 0 ? "  ..." : "  ";
  line += text.substr(first, offset - first);
  const auto column = line.size() - std::ranges::count_if(line, continues_a_character);
  line.append(text.substr(offset, last - offset)).append(last < text.size() ? "..." : "");
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
  return std::string(cause) + '\n' + line + '\n' + std::string(column, ' ') + '^';
}

}  // namespace gamesum
