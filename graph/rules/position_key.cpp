// An integer in a key:
//
//   negative     00, then 8 bytes, the most significant first
//   0 to 253     one byte, 01 to FE
//   larger       FF, then 8 bytes
#include "graph/rules/position_key.hpp"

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

void for_each_key_integer(std::string_view key, FunctionRef<void(std::int64_t)> visit) {
  for (std::size_t at = 1; at < key.size();) {
    const auto mark = static_cast<unsigned char>(key[at++]);
    std::uint64_t value = mark - 1U;
    if (mark == negative_mark || mark == large_mark) {
      for (int byte = 0; byte < 8; ++byte)
        value = value << 8 | static_cast<unsigned char>(key[at++]);
    }
    visit(static_cast<std::int64_t>(value));
  }
}

std::string position_name(std::string_view key, std::string_view empty_list) {
  if (key[0] == string_tag) return std::string(key.substr(1));
  std::string name;
  for_each_key_integer(key, [&](std::int64_t value) {
    name.append(name.empty() ? "" : " ").append(std::to_string(value));
  });
  return name.empty() ? std::string(empty_list) : name;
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
