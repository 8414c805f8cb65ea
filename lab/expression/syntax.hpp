#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "lab/expression/tokens.hpp"

namespace gamesum::expression {

// Operators of one precedence share a node, so a tree is only as deep as its text is nested.
struct Node {
  enum class Kind : std::uint8_t {
    atom,         // a number, a string or a word
    prefix,       // token operands[0]
    arithmetic,   // operands[0] operators[0] operands[1] ..., from the left
    comparison,   // the same, chained
    logic,        // the same, all `and` or all `or`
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

}  // namespace gamesum::expression
