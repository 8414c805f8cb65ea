// The notation as a tree, before any name in it has a meaning.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum {

struct Syntax {
  enum class Kind : std::uint8_t {
    integer,  // -3
    decimal,  // 0.77
    string,   // "file"
    name,     // primes
    range,    // 1..4, with its ends as items
    list,     // [1,0]
    set,      // {1,3}
    call,     // powers(2)
    named,    // n=10, with its value as the one item
    term,     // 3*nim(7), with the count, if any, and the call as items
  };

  Kind kind = Kind::name;
  std::size_t offset = 0;  // of its first byte in the game's text
  std::string text;        // a number as typed, a string's contents, or a name without blanks
  std::vector<Syntax> items;

  // Whether `text` is all of it.
  [[nodiscard]] bool is_word() const { return kind <= Kind::name; }
};

// The terms of a sum. Throws BadInput with a caret.
[[nodiscard]] std::vector<Syntax> read_syntax(std::string_view text);

// The string that reads back as `contents`.
[[nodiscard]] std::string string_notation(std::string_view contents);

}  // namespace gamesum
