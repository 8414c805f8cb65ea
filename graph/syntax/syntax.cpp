// sum      = term {("+" | "⊕") term}
// term     = [integer "*"] call
// call     = name "(" [argument {"," argument}] ")"
// argument = [name "="] value
// value    = integer ".." integer | decimal | integer | string | call | name
//          | "[" [value {"," value}] "]" | "{" [value {"," value}] "}"
//
// Look-ahead picks each branch, so a node that has been opened is never given up.
#include "graph/syntax/syntax.hpp"

#include <fmt/format.h>

#include <iomanip>
#include <sstream>

#include "base/limits.hpp"
#include "base/text/spelling.hpp"
#include "gamesum/error.hpp"
#include "graph/syntax/mistakes.hpp"

namespace gamesum {
namespace game_grammar {
namespace {

namespace peg = grammar::peg;
using grammar::Cause, grammar::Expect, grammar::Fail;
using Kind = Syntax::Kind;

class TreeBuilder {
 public:
  explicit TreeBuilder(std::string_view text) : text_(text) {}

  void open(Kind kind, const char* place) {
    if (open_.size() > limits::nesting) {
      fail(place, fmt::format("brackets are nested too deeply: the limit is {}", limits::nesting));
    }
    open_.push_back({kind, offset_of(place), {}, {}});
  }

  void close() {
    Syntax done = std::move(open_.back());
    open_.pop_back();
    open_.back().items.push_back(std::move(done));
  }

  void append(std::string_view text) { open_.back().text += text; }

  [[noreturn]] void fail(const char* place, std::string_view cause) const {
    throw BadInput(with_caret(cause, text_, offset_of(place)));
  }

  std::vector<Syntax> take_terms() { return std::move(open_.front().items); }

 private:
  [[nodiscard]] std::size_t offset_of(const char* place) const {
    return static_cast<std::size_t>(place - text_.data());
  }

  std::string_view text_;
  std::vector<Syntax> open_{1};
};

template <Kind kind>
struct Open : peg::success {};
struct Close : peg::success {};
template <Kind kind, class... Rules>
struct Node : peg::seq<Open<kind>, Rules..., Close> {};

// What it matches goes into the text of the open node.
template <class... Rules>
struct Kept : peg::seq<Rules...> {};

struct Blanks : peg::star<peg::sor<peg::space, peg::utf8::one<U'\u00A0'>>> {};
template <char symbol>
struct Symbol : peg::seq<Blanks, peg::one<symbol>, Blanks> {};

struct Name : peg::list<Kept<peg::identifier>, peg::plus<peg::blank>> {};
struct Digits : peg::plus<peg::digit> {};
struct Signed : peg::seq<peg::opt<peg::one<'-', '+'>>, Digits> {};
struct Dots : peg::seq<Blanks, peg::two<'.'>, Blanks> {};
struct Fraction
    : peg::seq<peg::opt<peg::one<'-'>>, peg::sor<peg::seq<Digits, peg::one<'.'>, peg::opt<Digits>>,
                                                 peg::seq<peg::one<'.'>, Digits>>> {};

template <Kind kind, class Rule>
struct Leaf : peg::seq<peg::at<Rule>, Node<kind, Kept<Rule>>> {};
struct Integer : Leaf<Kind::integer, Signed> {};
struct Range
    : peg::seq<peg::at<Signed, Dots>,
               Node<Kind::range, Integer, Dots, Expect<Integer, "expected the end of the range">>> {
};

// A backslash escapes only a quote or itself, so most Windows paths can be typed as they are.
template <char quote>
struct Letter
    : peg::sor<peg::seq<peg::one<'\\'>, Kept<peg::one<quote, '\\'>>>, Kept<peg::not_one<quote>>> {};
template <char quote>
struct Quoted : peg::seq<peg::one<quote>, peg::star<Letter<quote>>, peg::one<quote>> {};
struct String
    : peg::seq<peg::at<peg::one<'"', '\''>>,
               Node<Kind::string,
                    Expect<peg::sor<Quoted<'"'>, Quoted<'\''>>, "this quote is never closed">>> {};

template <class Item, char closer, Cause unclosed>
struct Items : peg::seq<peg::opt<peg::not_at<peg::sor<peg::one<closer>, peg::eof>>, Item,
                                 peg::star<Symbol<','>, peg::not_at<peg::one<closer>>, Item>,
                                 peg::opt<Symbol<','>>>,
                        Blanks, Expect<peg::one<closer>, unclosed>> {};

struct Value;
struct Argument
    : peg::sor<peg::seq<peg::at<Name, Symbol<'='>>, Node<Kind::named, Name, Symbol<'='>, Value>>,
               Value> {};
struct Call : Node<Kind::call, Expect<Name, "expected a game, such as nim(7)">, Blanks,
                   Expect<Symbol<'('>, "expected '(' and the arguments, as in nim(7)">,
                   Items<Argument, ')', "expected ',' or ')'">> {};

template <Kind kind, char opener, char closer, Cause unclosed>
struct Bracketed : peg::seq<peg::at<peg::one<opener>>,
                            Node<kind, Symbol<opener>, Items<Value, closer, unclosed>>> {};

// Two common slips, which would otherwise be reported as a missing comma.
struct Arithmetic
    : peg::seq<peg::at<Digits,
                       peg::sor<peg::one<'e', 'E', '_'>, peg::seq<Blanks, peg::one<'^', '*', '-'>>,
                                peg::seq<Symbol<'+'>, Digits, peg::not_at<Symbol<'*'>>>>>,
               Fail<"write this number out in plain digits, as in 1000000">> {};
struct BarePath : peg::seq<peg::at<peg::opt<Name>, peg::plus<peg::one<'.', '/'>>, peg::alpha>,
                           Fail<"a file's name goes in quotes, as in graph(\"moves.csv\")">> {};

struct Value : Expect<peg::sor<Arithmetic, BarePath, Range, Leaf<Kind::decimal, Fraction>, Integer,
                               String, Bracketed<Kind::list, '[', ']', "expected ',' or ']'">,
                               Bracketed<Kind::set, '{', '}', "expected ',' or '}'">,
                               peg::seq<peg::at<Name, Symbol<'('>>, Call>,
                               peg::seq<peg::at<Name>, Node<Kind::name, Name>>>,
                      "expected a number, a set, a list or a string in quotes"> {};

struct Copies : peg::seq<Integer, Blanks, Expect<Symbol<'*'>, "expected '*', as in 3*nim(7)">> {};
struct Summand : Node<Kind::term, peg::opt<Copies>, Call> {};
struct Plus : peg::seq<Blanks, peg::utf8::one<U'+', U'⊕'>, Blanks> {};
struct Sum : peg::seq<Blanks, peg::list<Summand, Plus>, Blanks,
                      Expect<peg::eof, "expected '+' or the end of the game">> {};

template <class Rule>
struct Build : peg::nothing<Rule> {};

template <Kind kind>
struct Build<Open<kind>> {
  static void apply(const auto& matched, TreeBuilder& tree) { tree.open(kind, matched.begin()); }
};

template <>
struct Build<Close> {
  static void apply0(TreeBuilder& tree) { tree.close(); }
};

template <class... Rules>
struct Build<Kept<Rules...>> {
  static void apply(const auto& matched, TreeBuilder& tree) { tree.append(matched.string_view()); }
};

}  // namespace
}  // namespace game_grammar

std::vector<Syntax> read_syntax(std::string_view text) {
  game_grammar::TreeBuilder tree(text);
  grammar::Input input(text.data(), text.size(), "");
  tao::pegtl::parse<game_grammar::Sum, game_grammar::Build>(input, tree);
  return tree.take_terms();
}

std::string string_notation(std::string_view contents) {
  return (std::ostringstream() << std::quoted(contents)).str();
}

}  // namespace gamesum
