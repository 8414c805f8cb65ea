// Python's grammar of expressions. Every token takes the blanks after it, and the first token of a
// node decides for it, so a node that has been opened is never given up.
#include "lab/expression/syntax.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <utility>

#include "base/limits.hpp"
#include "base/text/spelling.hpp"
#include "gamesum/error.hpp"
#include "graph/syntax/mistakes.hpp"

namespace gamesum::expression {
namespace python {
namespace {

namespace peg = grammar::peg;
using grammar::Cause, grammar::Expect, grammar::Input;
using Kind = Node::Kind;

using And = peg::keyword<'a', 'n', 'd'>;
using Else = peg::keyword<'e', 'l', 's', 'e'>;
using For = peg::keyword<'f', 'o', 'r'>;
using If = peg::keyword<'i', 'f'>;
using In = peg::keyword<'i', 'n'>;
using Not = peg::keyword<'n', 'o', 't'>;
using Or = peg::keyword<'o', 'r'>;

struct Name : peg::seq<peg::not_at<peg::sor<And, Else, For, If, In, Not, Or>>, peg::identifier> {};
struct Number : peg::seq<peg::digit, peg::star<peg::identifier_other>> {};
template <char quote>
struct Quoted
    : peg::seq<peg::one<quote>, peg::until<peg::one<quote>, peg::opt<peg::one<'\\'>>, peg::any>> {};
struct Atom : peg::sor<Name, Number, Quoted<'"'>, Quoted<'\''>> {};

template <char sign>
struct Single : peg::seq<peg::one<sign>, peg::not_at<peg::one<sign>>> {};
struct Relation
    : peg::sor<peg::seq<peg::one<'=', '!', '<', '>'>, peg::one<'='>>, peg::one<'<', '>'>> {};

struct AnyToken
    : peg::sor<peg::identifier, Atom, peg::two<'*'>, peg::two<'/'>, peg::two<'<'>, peg::two<'>'>,
               Relation, Single<'&'>, Single<'|'>,
               peg::one<'+', '-', '*', '%', '^', '~', '(', ')', '[', ']', '{', '}', ','>> {};

// What people write out of habit or paste from a paper, where no token starts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> advice{{
    {"&&", "write 'and' in place of '&&'"},
    {"||", "write 'or' in place of '||'"},
    {"!", "write 'not' in place of '!'"},
    {"=", "write '==' to compare"},
    {"/", "write '//' to divide: there are only integers"},
    {".", "there are only integers; isqrt and '//' give exact floors"},
    {"?", "write 'a if condition else b'"},
    {"⊕", "write '^' for the nim-sum"},
    {"≤", "write '<=' in place of '≤'"},
    {"≥", "write '>=' in place of '≥'"},
    {"≠", "write '!=' in place of '≠'"},
    {"−", "write the ASCII '-' in place of this minus sign"},
    {"'", "this quote is never closed"},
    {"\"", "this quote is never closed"},
}};

std::string unquoted(std::string_view quoted) {
  std::string text;
  for (std::size_t at = 1; at + 1 < quoted.size(); ++at) {
    if (quoted[at] == '\\' && quoted.find_first_of(R"(\"')", at + 1) == at + 1) ++at;
    text += quoted[at];
  }
  return text;
}

// Each step takes the text that has just been matched.
struct Tree {
  std::string_view source;
  std::vector<Node> open{1};
  std::size_t depth = 0;

  [[nodiscard]] Token token(std::string_view text) const {
    const std::size_t offset = text.data() - source.data();
    if (text[0] == '"' || text[0] == '\'') return {Token::Kind::string, unquoted(text), offset};
    if (text[0] < '0' || text[0] > '9') return {Token::Kind::word, std::string(text), offset};
    return {Token::Kind::number, std::string(text), offset, value_of(std::string(text), offset)};
  }

  [[nodiscard]] std::uint64_t value_of(std::string digits, std::size_t offset) const {
    std::erase(digits, '_');
    const bool has_prefix =
        digits.size() > 2 && digits[0] == '0' && digits.find_first_of("xXoObB") == 1;
    const int base =
        has_prefix ? std::array{16, 8, 2}.at(std::string_view("xXoObB").find(digits[1]) / 2) : 10;
    std::uint64_t value = 0;
    const char* const last = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(&digits[has_prefix ? 2 : 0], last, value, base);
    if (stop != last) reject(source, offset, "this is not an integer; a product needs its '*'");
    if (error != std::errc{}) reject(source, offset, "this number does not fit in 64 bits");
    return value;
  }

  template <Kind kind>
  void begin(std::string_view first) {
    open.push_back({kind, token(first)});
  }

  // The node before `sign` becomes the first operand of a new one.
  template <Kind kind>
  void extend(std::string_view sign) {
    Node node{kind, token(sign), {}, {token(sign)}};
    node.operands.push_back(std::move(open.back().operands.back()));
    open.back().operands.pop_back();
    open.push_back(std::move(node));
  }

  void link(std::string_view sign) { open.back().operators.push_back(token(sign)); }

  void descend(std::string_view place) {
    if (++depth <= limits::expression_nesting) return;
    reject(source, place.data() - source.data(),
           fmt::format("an expression may be nested at most {} deep", limits::expression_nesting));
  }
  void ascend(std::string_view /*place*/) { --depth; }

  // Brackets with no comma only group, if they are round or hold a loop.
  void close(std::string_view /*place*/) {
    Node node = std::move(open.back());
    open.pop_back();
    const bool groups = node.kind == Kind::list && node.operands.size() == 1 &&
                        node.operators.empty() &&
                        (node.token.is("(") || node.operands[0].kind == Kind::loop);
    open.back().operands.push_back(std::move(groups ? node.operands[0] : node));
  }

  [[noreturn]] void fail(const char* place, std::string_view expected) const {
    const std::size_t offset = place - source.data();
    const std::string_view rest = source.substr(offset);
    const auto instead = [&](std::string_view found) {
      reject(source, offset, fmt::format("expected {}, {}", expected, found));
    };
    if (rest.empty()) instead("but the expression ends");
    if (Input input(rest.data(), rest.size(), ""); peg::parse<AnyToken>(input)) {
      instead(fmt::format("not '{}'", token(rest.substr(0, input.byte())).text));
    }
    for (const auto& [typed, remedy] : advice) {
      if (rest.starts_with(typed)) reject(source, offset, remedy);
    }
    reject(source, offset, "this character has no meaning in an expression");
  }
};

template <auto step>
struct Step {
  static void apply(const auto& matched, Tree& tree) { (tree.*step)(matched.string_view()); }
};
template <auto step, class Rule = peg::success>
struct Do : peg::if_apply<Rule, Step<step>> {};
struct Close : Do<&Tree::close> {};

struct Blanks : peg::star<peg::one<' ', '\t', '\r', '\n'>> {};
template <class Rule>
struct Then : peg::seq<Rule, Blanks> {};
template <class Rule>
struct Nested : peg::seq<Do<&Tree::descend>, Rule, Do<&Tree::ascend>> {};

template <Kind kind, class Sign, class... Rest>
struct Prefix : peg::seq<Do<&Tree::begin<kind>, Sign>, Blanks, Rest..., Close> {};
template <Kind kind, class Sign, class... Rest>
struct Suffix : peg::opt<Do<&Tree::extend<kind>, Sign>, Blanks, Rest..., Close> {};
template <Kind kind, class Sign, class Operand>
struct Chain
    : peg::seq<Operand,
               Suffix<kind, Sign, Operand, peg::star<Do<&Tree::link, Sign>, Blanks, Operand>>> {};

struct Conditional;
struct Disjunction;
struct Variable : Do<&Tree::extend<Kind::loop>, Name> {};
struct Comma : Then<Do<&Tree::link, peg::one<','>>> {};
struct Item : peg::seq<Conditional, peg::opt<Then<For>, Expect<Variable, "a name for the variable">,
                                             Blanks, Expect<Then<In>, "'in'">, Disjunction,
                                             peg::opt<Then<If>, Disjunction>, Close>> {};
template <char closer, Cause missing>
struct Items : peg::until<Then<peg::one<closer>>, Nested<Item>,
                          Expect<peg::sor<peg::at<peg::one<closer>>, Comma>, missing>> {};
struct RoundItems : Items<')', "an operator or ')'"> {};

struct Primary
    : Expect<peg::sor<Prefix<Kind::list, peg::one<'('>, RoundItems>,
                      Prefix<Kind::list, peg::one<'['>, Items<']', "an operator or ']'">>,
                      Prefix<Kind::list, peg::one<'{'>, Items<'}', "an operator or '}'">>,
                      peg::seq<peg::at<Then<Name>, peg::one<'('>>,
                               Prefix<Kind::call, Name, Then<peg::one<'('>>, RoundItems>>,
                      Prefix<Kind::atom, Atom>>,
             "a number, a coordinate or '('"> {};
struct Entry : peg::seq<Primary, Suffix<Kind::entry, peg::one<'['>, Nested<Conditional>,
                                        Expect<Then<peg::one<']'>>, "']'">>> {};
struct Factor : peg::sor<Prefix<Kind::prefix, peg::one<'+', '-', '~'>, Nested<Factor>>,
                         peg::seq<Entry, Suffix<Kind::infix, peg::two<'*'>, Nested<Factor>>>> {};
struct Product : Chain<Kind::infix, peg::sor<peg::one<'*', '%'>, peg::two<'/'>>, Factor> {};
struct Sum : Chain<Kind::infix, peg::one<'+', '-'>, Product> {};
struct Shift : Chain<Kind::infix, peg::sor<peg::two<'<'>, peg::two<'>'>>, Sum> {};
struct BitAnd : Chain<Kind::infix, Single<'&'>, Shift> {};
struct BitXor : Chain<Kind::infix, peg::one<'^'>, BitAnd> {};
struct BitOr : Chain<Kind::infix, Single<'|'>, BitXor> {};
struct NotIn : peg::seq<Then<Not>, Expect<In, "'in'">> {};
struct Comparison : Chain<Kind::comparison, peg::sor<Relation, In, NotIn>, BitOr> {};
struct Negation : peg::sor<Prefix<Kind::prefix, Not, Nested<Negation>>, Comparison> {};
struct Conjunction : Chain<Kind::infix, And, Negation> {};
struct Disjunction : Chain<Kind::infix, Or, Conjunction> {};
struct Conditional
    : peg::seq<Disjunction, Suffix<Kind::conditional, If, Disjunction, Expect<Then<Else>, "'else'">,
                                   Nested<Conditional>>> {};
struct Whole : peg::seq<Blanks, Conditional, Expect<peg::eof, "an operator">> {};

}  // namespace
}  // namespace python

Node parse(std::string_view source) {
  if (source.size() > limits::expression_bytes) {
    throw BadInput(
        fmt::format("an expression may have at most {} bytes", limits::expression_bytes));
  }
  python::Tree tree{source};
  tao::pegtl::parse<python::Whole>(grammar::Input(source.data(), source.size(), ""), tree);
  return std::move(tree.open[0].operands[0]);
}

void reject(std::string_view source, std::size_t offset, std::string_view cause) {
  throw BadInput(with_caret(cause, source, offset));
}

}  // namespace gamesum::expression
