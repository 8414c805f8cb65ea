// octal, kayles and dawson: digit k of the code says what a move that takes k tokens may leave.
#include <fmt/format.h>

#include <algorithm>
#include <boost/dynamic_bitset.hpp>

#include "base/limits.hpp"
#include "graph/families/splitting.hpp"
#include "graph/families/term_arguments.hpp"

namespace gamesum {
namespace {

class OctalSplits final : public SplitRule {
 public:
  explicit OctalSplits(const OctalRule& rule) {
    for (std::uint64_t take = 0; take < rule.digits.size(); ++take) {
      if ((rule.digits[take] & 1) != 0) removals_.push_back(take);
      if ((rule.digits[take] & 2) != 0) trims_.push_back(take);
      if ((rule.digits[take] & 4) != 0) splits_.push_back(take);
    }
  }

  [[nodiscard]] bool any_move(std::uint64_t heap, SplitTest test) const override {
    return (std::ranges::binary_search(removals_, heap) && test(0, 0)) ||
           std::ranges::any_of(trims_,
                               [&](auto take) { return take < heap && test(heap - take, 0); }) ||
           std::ranges::any_of(
               splits_, [&](auto take) { return take < heap && any_split(heap - take, 0, test); });
  }

  // Played backwards, moves only join and enlarge heaps, whatever their sizes. So a multiset of h
  // heaps is reached exactly if the tokens that it lacks can be taken by h - 1 splits, with any
  // trims, and any further splits that a removal makes up for.
  [[nodiscard]] SplitReach reach_from(std::uint64_t heap) const override {
    std::vector<Totals> taken(2);  // by the number of heaps that are left
    taken[1] = totals_that_keep_the_count(heap);
    taken[0] = plus_one_of(taken[1], removals_);
    if (heap == 0) taken[0].set(0);
    while (ever_splits() && taken.size() <= heap) {
      Totals next = plus_one_of(taken.back(), splits_);
      if (next.find_first() > heap - taken.size()) break;
      taken.push_back(std::move(next));
    }
    return {taken.size() - 1, [taken, heap](std::uint64_t heaps, std::uint64_t tokens) {
              return taken[heaps].test(heap - tokens);
            }};
  }

  [[nodiscard]] bool ever_splits() const override { return !splits_.empty(); }

 private:
  using Totals = boost::dynamic_bitset<>;  // a set of numbers of tokens

  static Totals plus_one_of(const Totals& totals, const std::vector<std::uint64_t>& takes) {
    Totals sums(totals.size());
    for (const std::uint64_t take : takes) sums |= totals << take;
    return sums;
  }

  [[nodiscard]] Totals totals_that_keep_the_count(std::uint64_t most) const {
    std::vector<std::uint64_t> steps = trims_;
    for (const std::uint64_t split : splits_) {
      for (const std::uint64_t removal : removals_) steps.push_back(split + removal);
    }
    Totals totals(most + 1, 1);
    for (std::uint64_t total = 1; total <= most; ++total) {
      totals[total] = std::ranges::any_of(
          steps, [&](std::uint64_t step) { return step <= total && totals.test(total - step); });
    }
    return totals;
  }

  // The numbers of tokens that may be taken so as to leave no heap, one heap and two heaps.
  std::vector<std::uint64_t> removals_;
  std::vector<std::uint64_t> trims_;
  std::vector<std::uint64_t> splits_;
};

ParsedTerm octal_term(const TermArguments& arguments, std::string_view opening,
                      const OctalRule& rule) {
  return splitting_term(arguments, opening, rule, std::make_shared<OctalSplits>(rule));
}

OctalRule read_octal_code(const TermArguments& arguments, const Syntax& code) {
  const std::size_t point = std::min(code.text.find('.'), code.text.size());
  const std::string whole = code.text.substr(0, point);
  if (!code.is_word() || code.text.empty() || !(whole.empty() || whole == "0" || whole == "4")) {
    arguments.fail(code, "expected an octal code that starts with 0. or 4., such as 0.77");
  }
  OctalRule rule{{static_cast<std::uint8_t>(whole == "4" ? 4 : 0)}};
  for (std::size_t at = point + 1; at < code.text.size(); ++at) {
    const Syntax digit{.offset = code.offset + at + (code.kind == Syntax::Kind::string ? 1 : 0)};
    if (code.text[at] < '0' || code.text[at] > '7') {
      arguments.fail(digit, "the digits of an octal code are 0 to 7");
    }
    if (rule.digits.size() > limits::octal_digits) {
      arguments.fail(digit,
                     fmt::format("an octal code has at most {} digits", limits::octal_digits));
    }
    rule.digits.push_back(static_cast<std::uint8_t>(code.text[at] - '0'));
  }
  while (rule.digits.size() > 1 && rule.digits.back() == 0) rule.digits.pop_back();
  return rule;
}

ParsedTerm parse_octal(TermArguments& arguments) {
  const OctalRule rule = read_octal_code(arguments, arguments.required("code"));
  std::string code;
  for (const std::uint8_t digit : rule.digits) code += static_cast<char>('0' + digit);
  code.insert(1, code.size() == 1 ? ".0" : ".");
  return octal_term(arguments, "octal(" + code + ',', rule);
}

ParsedTerm parse_kayles(TermArguments& arguments) {
  return octal_term(arguments, "kayles(", {{0, 7, 7}});
}

ParsedTerm parse_dawson(TermArguments& arguments) {
  return octal_term(arguments, "dawson(", {{0, 1, 3, 7}});
}

}  // namespace

extern constexpr Family octal_family{
    "octal(code, n, all=false)",
    "Heaps, from one of n: digit k says what taking k tokens may leave.", "octal(0.07, 20)",
    parse_octal};

extern constexpr Family kayles_family{
    "kayles(n, all=false)", "A row of n pins: knock down one, or two that touch (octal 0.77).",
    "kayles(12)", parse_kayles};

extern constexpr Family dawson_family{
    "dawson(n, all=false)", "Dawson's chess on n files (octal 0.137).", "dawson(20)", parse_dawson};

}  // namespace gamesum
