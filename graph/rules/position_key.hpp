// A position of a game that is given by its moves, as bytes that compare as positions sort:
// integers by value, then lists lexicographically, then strings by their bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum {

// A key is one of these, and then its integers or the string's bytes.
inline constexpr char integer_tag = 'i';
inline constexpr char list_tag = 'l';
inline constexpr char string_tag = 's';

void append_key_integer(std::string& key, std::int64_t value);
[[nodiscard]] std::vector<std::int64_t> key_integers(std::string_view key);

// As users spell it: "5", "5 3 3", or the string itself.
[[nodiscard]] std::string position_name(std::string_view key, std::string_view empty_list = "0");

// The same, cut short for a message.
[[nodiscard]] std::string abridged_position(std::string_view key);

}  // namespace gamesum
