#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum::expression {

struct Token {
  enum class Kind : std::uint8_t { number, string, word, symbol, end };

  Kind kind = Kind::end;
  std::string text;  // of a string: what it stands for, without the quotes
  std::size_t offset = 0;
  std::uint64_t number = 0;

  [[nodiscard]] bool is(std::string_view spelling) const {
    return kind != Kind::string && text == spelling;
  }
};

// The last token is an `end`. Throws BadInput.
[[nodiscard]] std::vector<Token> split_into_tokens(std::string_view source);

// Throws BadInput: the cause, then the source with a caret under `offset`.
[[noreturn]] void reject(std::string_view source, std::size_t offset, std::string_view cause);

}  // namespace gamesum::expression
