// An integer in a key:
//
//   negative     00, then 8 bytes, the most significant first
//   0 to 253     one byte, 01 to FE
//   larger       FF, then 8 bytes
#include "graph/rules/position_key.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/encoding.hpp"

namespace gamesum {
namespace {

constexpr unsigned char negative_mark = 0x00;
constexpr unsigned char large_mark = 0xFF;

}  // namespace

void append_key_integer(std::string& key, std::int64_t value) {
  if (0 <= value && value < large_mark - 1) {
    key += static_cast<char>(value + 1);
    return;
  }
  key += static_cast<char>(value < 0 ? negative_mark : large_mark);
  for (int shift = 56; shift >= 0; shift -= 8) key += static_cast<char>(value >> shift);
}

std::vector<std::int64_t> key_integers(std::string_view key) {
  std::vector<std::int64_t> integers;
  integers.reserve(key.size());
  for (std::size_t at = 1; at < key.size();) {
    const auto mark = static_cast<unsigned char>(key[at++]);
    std::uint64_t value = mark - 1U;
    if (mark == negative_mark || mark == large_mark) {
      for (int byte = 0; byte < 8; ++byte)
        value = value << 8 | static_cast<unsigned char>(key[at++]);
    }
    integers.push_back(static_cast<std::int64_t>(value));
  }
  return integers;
}

std::string position_name(std::string_view key, std::string_view empty_list) {
  if (key[0] == string_tag) return std::string(key.substr(1));
  if (key.size() == 1) return std::string(empty_list);
  return fmt::to_string(fmt::join(key_integers(key), " "));
}

std::string abridged_position(std::string_view key) {
  constexpr std::size_t shown = 60;
  std::string name = position_name(key);
  if (name.size() <= shown) return name;
  name.resize(shown);
  while (!is_utf8(name)) name.pop_back();
  return name + "...";
}

}  // namespace gamesum
