// A compiled expression: straight-line code for a stack of columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "lab/expression/operators.hpp"
#include "lab/expression/variables.hpp"

namespace gamesum::expression {

// "a if c else b" is: c, then, a, otherwise, b, choose. Both branches run on all lanes, and a fault
// counts only in a lane that takes the branch.
enum class Step : std::uint8_t {
  constant,    // pushes `argument`
  coordinate,  // pushes that coordinate, from 0; a name counts as its rank
  look_up,     // replaces the top by its entry in tables[argument]
  apply,       // replaces the operands of `op` by its result
  then,        // makes the top a condition
  otherwise,
  condition,  // pushes the innermost condition again, for `and` and `or`
  choose,
};

struct Instruction {
  Step step = Step::constant;
  std::int64_t argument = 0;
  Operator op = Operator::add;
  std::size_t offset = 0;  // of `op` in the source
};

using Code = std::vector<Instruction>;
using LookUpTables = std::vector<std::vector<std::int64_t>>;

struct Program {
  std::string source;
  Product game;
  Code code;
  LookUpTables tables;
  bool is_constant = false;  // `game` then only stands in, with one position
};

// Both throw BadInput.
[[nodiscard]] Program compile(std::string_view source, const Product& game,
                              const Resources& resources);
[[nodiscard]] Program compile_constant(std::string_view source, const Variables& variables);

}  // namespace gamesum::expression
