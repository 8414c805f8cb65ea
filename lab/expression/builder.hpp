#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "lab/expression/names.hpp"
#include "lab/expression/program.hpp"
#include "lab/expression/syntax.hpp"

namespace gamesum::expression {

// What a piece of an expression stands for. Only numbers are left when the code runs.
struct Operand {
  enum class Kind : std::uint8_t { number, string, vertex, list };

  Kind kind = Kind::number;
  Token token;                           // where it is written; the text of a string
  Code code;                             // of a number, or of a vertex's rank
  const Component* component = nullptr;  // of a vertex
  std::vector<Operand> items;            // of a list

  [[nodiscard]] std::optional<std::int64_t> constant() const;
  [[nodiscard]] std::size_t weight() const;
};

// Combines operands into larger ones, and rejects those of the wrong kind.
class Builder {
 public:
  Builder(std::string_view source, const Resources& resources)
      : source_(source), resources_(resources) {}

  [[nodiscard]] static Operand constant(std::int64_t value, const Token& at);

  // A vertex is a number if all its term's names are integers.
  [[nodiscard]] Operand number(Operand operand);

  [[nodiscard]] Operand apply(Operator op, const Token& at, Operand only);
  [[nodiscard]] Operand apply(Operator op, const Token& at, Operand left, Operand right);
  [[nodiscard]] Operand equal(const Token& at, Operand left, Operand right);

  // A branch that is left out gives the condition's own value.
  [[nodiscard]] Operand choose(Operand condition, std::optional<Operand> then,
                               std::optional<Operand> otherwise);

  // For a list, or for a vertex whose name is a list of integers.
  [[nodiscard]] Operand length(Operand list);
  [[nodiscard]] Operand entry(const Token& at, Operand list, Operand index);
  [[nodiscard]] Operand fold(Operator op, const Token& at, Operand list);

  // Loops and chained comparisons copy code, which nesting could multiply without end.
  void spend(std::size_t weight, const Token& at);

  [[nodiscard]] LookUpTables take_tables() { return std::move(tables_); }

  [[noreturn]] void fail(const Token& at, std::string_view cause) const {
    reject(source_, at.offset, cause);
  }

 private:
  [[nodiscard]] const NameLists& lists_of(const Operand& vertex);
  [[nodiscard]] Operand look_up(Operand index, const std::vector<std::int64_t>& table);
  [[nodiscard]] Operand equal_to_vertex(const Token& at, Operand vertex, Operand other);
  [[nodiscard]] Operand fold_name(Operator op, const Token& at, Operand vertex);

  std::string_view source_;
  const Resources& resources_;
  std::size_t spent_ = 0;
  std::map<const Component*, NameLists> lists_;
  LookUpTables tables_;
};

}  // namespace gamesum::expression
