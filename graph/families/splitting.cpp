// octal, kayles, dawson, grundys_game and lasker: heaps that can split.
#include <fmt/format.h>

#include <algorithm>

#include "base/limits.hpp"
#include "graph/families/splitting_game.hpp"
#include "graph/families/term_arguments.hpp"

namespace gamesum {
namespace {

// Reads the arguments `n` and `all`. `opening` is the notation that comes before them.
ParsedTerm splitting_term(const TermArguments& arguments, std::string_view opening,
                          const SplitRule& rule) {
  const std::uint64_t size = arguments.size("n");
  const bool all = arguments.boolean("all").value_or(false);
  return splitting_game(fmt::format("{}{}{})", opening, size, all ? ",all=true" : ""), rule, size,
                        all);
}

// Bit j of digits[k] allows taking k tokens so as to leave j heaps. The last digit is not 0.
SplitRule octal_rule(std::string_view digits) {
  SplitRule rule{.most_taken = digits.size() - 1};
  for (std::uint64_t take = 0; take < digits.size(); ++take) {
    const int digit = digits[take] - '0';
    if ((digit & 1) != 0) rule.removals.push_back(take);
    if ((digit & 2) != 0) rule.trims.push_back(take);
    if ((digit & 4) != 0) rule.splits.push_back(take);
  }
  return rule;
}

// "077" from 0.770.
std::string octal_digits(const TermArguments& arguments, const Syntax& code) {
  const std::size_t point = std::min(code.text.find('.'), code.text.size());
  std::string digits = point == 0 ? "0" : code.text.substr(0, point);
  if (!code.is_word() || code.text.empty() || (digits != "0" && digits != "4")) {
    arguments.fail(code, "expected an octal code that starts with 0. or 4., such as 0.77");
  }
  for (std::size_t at = point + 1; at < code.text.size(); ++at) {
    const Syntax digit{.offset = code.offset + at + (code.kind == Syntax::Kind::string ? 1 : 0)};
    if (code.text[at] < '0' || code.text[at] > '7') {
      arguments.fail(digit, "the digits of an octal code are 0 to 7");
    }
    if (digits.size() > limits::octal_digits) {
      arguments.fail(digit,
                     fmt::format("an octal code has at most {} digits", limits::octal_digits));
    }
    digits += code.text[at];
  }
  while (digits.size() > 1 && digits.back() == '0') digits.pop_back();
  return digits;
}

ParsedTerm parse_octal(TermArguments& arguments) {
  const std::string digits = octal_digits(arguments, arguments.required("code"));
  return splitting_term(arguments, fmt::format("octal({}.{:0<1},", digits[0], digits.substr(1)),
                        octal_rule(digits));
}

}  // namespace

extern constexpr Family octal_family{
    "octal(code, n, all=false)",
    "Heaps, from one of n: digit k says what taking k tokens may leave.", "octal(0.07, 20)",
    parse_octal};

extern constexpr Family kayles_family{
    "kayles(n, all=false)", "A row of n pins: knock down one, or two that touch (octal 0.77).",
    "kayles(12)", [](TermArguments& arguments) {
      return splitting_term(arguments, "kayles(", octal_rule("077"));
    }};

extern constexpr Family dawson_family{
    "dawson(n, all=false)", "Dawson's chess on n files (octal 0.137).", "dawson(20)",
    [](TermArguments& arguments) {
      return splitting_term(arguments, "dawson(", octal_rule("0137"));
    }};

extern constexpr Family grundys_game_family{
    "grundys_game(n, all=false)", "Heaps, from one of n: split a heap into two of different sizes.",
    "grundys_game(20)", [](TermArguments& arguments) {
      return splitting_term(arguments, "grundys_game(", {.splits = {0}, .parts_differ = true});
    }};

extern constexpr Family lasker_family{
    "lasker(n, all=false)",
    "Heaps, from one of n: take any positive number from a heap, or split it in two.", "lasker(12)",
    [](TermArguments& arguments) {
      return splitting_term(arguments, "lasker(", {.splits = {0}, .takes_any_number = true});
    }};

}  // namespace gamesum
