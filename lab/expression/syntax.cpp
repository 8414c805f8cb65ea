// Recursive descent, with one function for each of Python's kinds of precedence, loosest first.
#include "lab/expression/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/function_ref.hpp"
#include "base/limits.hpp"

namespace gamesum::expression {
namespace {

using Spellings = std::array<std::string_view, 8>;
using Kind = Node::Kind;

constexpr Spellings keywords{"and", "or", "not", "if", "else", "in", "for"};
constexpr Spellings comparisons{"==", "!=", "<", "<=", ">", ">=", "in", "not"};
constexpr std::array<Spellings, 6> arithmetic_by_precedence{
    {{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "//", "%"}}};

template <class... Operands>
Node node_of(Kind kind, Token token, Operands... operands) {
  Node node{kind, std::move(token)};
  (node.operands.push_back(std::move(operands)), ...);
  return node;
}

class Parser {
 public:
  explicit Parser(std::string_view source) : source_(source), tokens_(split_into_tokens(source)) {}

  Node whole() {
    Node node = conditional();
    if (peek().kind != Token::Kind::end) expected("an operator");
    return node;
  }

 private:
  [[nodiscard]] const Token& peek() const { return tokens_[next_]; }
  const Token& take() { return tokens_[next_++]; }

  [[nodiscard]] bool sees(const Spellings& spellings) const {
    return peek().kind != Token::Kind::end &&
           std::ranges::any_of(spellings, [this](auto spelling) { return peek().is(spelling); });
  }

  bool skip(std::string_view spelling) {
    const bool found = peek().is(spelling);
    if (found) ++next_;
    return found;
  }

  void require(std::string_view spelling) {
    if (!skip(spelling)) expected(fmt::format("'{}'", spelling));
  }

  [[noreturn]] void expected(std::string_view what) const {
    const bool ended = peek().kind == Token::Kind::end;
    reject(source_, peek().offset,
           ended ? fmt::format("expected {}, but the expression ends", what)
                 : fmt::format("expected {}, not '{}'", what, peek().text));
  }

  Node nested(Node (Parser::*part)()) {
    if (++depth_ > limits::expression_nesting) {
      reject(
          source_, peek().offset,
          fmt::format("an expression may be nested at most {} deep", limits::expression_nesting));
    }
    Node node = (this->*part)();
    --depth_;
    return node;
  }

  Node chain(Kind kind, const Spellings& operators, FunctionRef<Node()> operand) {
    Node first = operand();
    if (!sees(operators)) return first;
    Node node = node_of(kind, peek(), std::move(first));
    while (sees(operators)) {
      node.operators.push_back(take());
      if (node.operators.back().is("not")) require("in");
      node.operands.push_back(operand());
    }
    return node;
  }

  Node conditional() {
    Node then = disjunction();
    if (!peek().is("if")) return then;
    const Token& token = take();
    Node condition = disjunction();
    require("else");
    return node_of(Kind::conditional, token, std::move(then), std::move(condition),
                   nested(&Parser::conditional));
  }

  Node disjunction() {
    return chain(Kind::logic, {"or"}, [this] { return conjunction(); });
  }

  Node conjunction() {
    return chain(Kind::logic, {"and"}, [this] { return negation(); });
  }

  Node negation() {
    if (!peek().is("not")) {
      return chain(Kind::comparison, comparisons, [this] { return arithmetic(0); });
    }
    const Token& token = take();
    return node_of(Kind::prefix, token, nested(&Parser::negation));
  }

  Node arithmetic(std::size_t precedence) {
    if (precedence == arithmetic_by_precedence.size()) return signed_power();
    return chain(Kind::arithmetic, arithmetic_by_precedence.at(precedence),
                 [&] { return arithmetic(precedence + 1); });
  }

  Node signed_power() {
    if (sees({"+", "-", "~"})) {
      const Token& token = take();
      return node_of(Kind::prefix, token, nested(&Parser::signed_power));
    }
    Node base = subscripted();
    if (!peek().is("**")) return base;
    const Token& token = take();
    Node power = node_of(Kind::arithmetic, token, std::move(base), nested(&Parser::signed_power));
    power.operators.push_back(token);
    return power;
  }

  Node subscripted() {
    Node list = primary();
    if (!peek().is("[")) return list;
    const Token& token = take();
    Node entry = node_of(Kind::entry, token, std::move(list), nested(&Parser::conditional));
    require("]");
    return entry;
  }

  Node primary() {
    if (sees({"(", "[", "{"})) return bracketed();
    const Token::Kind kind = peek().kind;
    if (kind == Token::Kind::symbol || kind == Token::Kind::end || sees(keywords)) {
      expected("a number, a coordinate or '('");
    }
    Node node{Kind::atom, take()};
    if (kind == Token::Kind::word && skip("(")) {
      node.kind = Kind::call;
      node.operands = items(")");
    }
    return node;
  }

  Node bracketed() {
    const Token& open = take();
    const std::string_view close =
        std::string_view(")]}").substr(std::string_view("([{").find(open.text), 1);
    std::vector<Node> inside = items(close);
    const bool is_one = inside.size() == 1 && !tokens_[next_ - 2].is(",");
    if (is_one && (open.is("(") || inside[0].kind == Kind::loop)) return std::move(inside[0]);
    return {Kind::list, open, std::move(inside)};
  }

  std::vector<Node> items(std::string_view close) {
    std::vector<Node> all;
    while (!skip(close)) {
      all.push_back(nested(&Parser::item));
      if (!peek().is(close) && !skip(",")) expected(fmt::format("an operator or '{}'", close));
    }
    return all;
  }

  Node item() {
    Node body = conditional();
    if (!skip("for")) return body;
    if (peek().kind != Token::Kind::word || sees(keywords)) expected("a name for the variable");
    const Token& variable = take();
    require("in");
    Node loop = node_of(Kind::loop, variable, std::move(body), disjunction());
    if (skip("if")) loop.operands.push_back(disjunction());
    return loop;
  }

  std::string_view source_;
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

Node parse(std::string_view source) { return Parser(source).whole(); }

}  // namespace gamesum::expression
