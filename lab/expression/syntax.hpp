#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum::expression {

struct Token {
  enum class Kind : std::uint8_t { number, string, word };  // a sign counts as a word

  Kind kind = Kind::word;
  std::string text;  // of a string: what it stands for, without the quotes
  std::size_t offset = 0;
  std::uint64_t number = 0;

  [[nodiscard]] bool is(std::string_view spelling) const {
    return kind != Kind::string && text == spelling;
  }
};

// Operators of one precedence share a node, so a tree is only as deep as its text is nested.
struct Node {
  enum class Kind : std::uint8_t {
    atom,         // a number, a string or a word
    prefix,       // token operands[0]
    infix,        // operands[0] operators[0] operands[1] ..., from the left
    comparison,   // the same, chained
    conditional,  // operands[0] if operands[1] else operands[2]
    list,         // (operands), in any brackets
    call,         // token(operands)
    entry,        // operands[0][operands[1]]
    loop,         // operands[0] for token in operands[1], and perhaps: if operands[2]
  };

  Kind kind = Kind::atom;
  Token token;
  std::vector<Node> operands;
  std::vector<Token> operators;
};

// Reads Python's expression grammar. Throws BadInput.
[[nodiscard]] Node parse(std::string_view source);

// Throws BadInput: the cause, then the source with a caret under `offset`.
[[noreturn]] void reject(std::string_view source, std::size_t offset, std::string_view cause);

}  // namespace gamesum::expression
