// Each choice of values for the loops' variables is a case: its game is solved and checked.
#include "lab/theorems/formula_claim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>

#include "base/limits.hpp"
#include "base/text/spelling.hpp"
#include "graph/notation/notation.hpp"
#include "graph/notation/play_text.hpp"
#include "lab/check/check.hpp"
#include "lab/expression/variables.hpp"
#include "solver/levels/values.hpp"
#include "solver/solve.hpp"

namespace gamesum {
namespace {

std::uint64_t value_of_constant(std::string_view text) {
  const std::int64_t value = value_of(text, {});
  if (value < 0) throw BadInput(fmt::format("a variable cannot be negative, as {} is", value));
  return static_cast<std::uint64_t>(value);
}

std::vector<Interval> intervals_in(std::string_view text) {
  std::vector<Interval> all;
  for (const std::string_view item : split_outside_brackets(text)) {
    const std::size_t dots = item.find("..");
    all.push_back(
        {value_of_constant(item.substr(0, dots)),
         value_of_constant(dots == std::string_view::npos ? item : item.substr(dots + 2))});
  }
  return all;
}

// As reports print it, "misere, pass=nonzero, moore:2", or as the flags are typed.
Play play_spelt(std::string text) {
  std::ranges::replace(text, ',', ' ');
  std::istringstream words(text);
  Play play;
  for (std::string word; words >> word;) {
    word = folded_name(word.starts_with("--") ? word.substr(2) : word);
    if (word == "misere" || word == "misère") {
      play.misere = true;
    } else if (word == "pass" || word.starts_with("pass=")) {
      play.pass = parse_pass(word == "pass" ? "" : word.substr(word.find('=') + 1));
    } else if (word != "normal" && word != "compound") {
      play = with_compound(play,
                           word.starts_with("compound=") ? word.substr(word.find('=') + 1) : word);
    }
  }
  return play;
}

class ClaimTester {
 public:
  ClaimTester(const FormulaClaim& claim, const Experiment& experiment)
      : claim_(claim),
        experiment_(experiment),
        variables_{{"scale", std::to_string(experiment.scale)}} {}

  Evidence test() && {
    // Counting the cases first refuses too many before any is solved.
    std::uint64_t steps = 0;
    for_each_case(0, steps, [] {});
    for_each_case(0, steps = 0, [this] { test_case(); });
    if (evidence_.cases == 0) throw BadInput(claim_.file + ": the 'for' lines give no case");
    return std::move(evidence_);
  }

  std::set<std::string> files() && {
    std::set<std::string> paths;
    std::uint64_t steps = 0;
    for_each_case(0, steps, [&] {
      const auto terms = [&](const std::string& text) { return parse_terms(text, folder_); };
      for (const ParsedTerm& term : with(claim_.game, terms)) paths.insert(term.file);
    });
    paths.erase("");
    return paths;
  }

 private:
  // Calls `use` on the value with its variables filled in, and puts its line on any complaint.
  template <class Use>
  std::invoke_result_t<Use, std::string> with(const FileValue& value, Use use) const {
    try {
      return use(substituted(value.text, variables_, "'for' line"));
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}:{}: {}", claim_.file, value.line, error.what()));
    }
  }

  void for_each_case(std::size_t depth, std::uint64_t& steps, FunctionRef<void()> visit) {
    if (depth == claim_.loops.size()) {
      visit();
      return;
    }
    const FileLoop& loop = claim_.loops[depth];
    for (const auto [least, most] : with(loop.values, intervals_in)) {
      for (std::uint64_t value = least; value <= most && !evidence_.counterexample; ++value) {
        if (++steps > limits::theorem_cases) {
          throw TooLarge(fmt::format("{}: the 'for' lines pass the limit of {} values", claim_.file,
                                     limits::theorem_cases));
        }
        experiment_.resources.poll();
        variables_[loop.variable] = std::to_string(value);
        for_each_case(depth + 1, steps, visit);
      }
    }
    variables_.erase(loop.variable);
  }

  void test_case() {
    const Play play = with(claim_.play, play_spelt);
    const Product game = with(claim_.game, [&](const std::string& text) {
      return parse_game(text, play, experiment_.resources, folder_);
    });
    const auto compiled = [&](const std::string& text) {
      return Expression(text, game, experiment_.resources);
    };
    Conjecture conjecture{with(claim_.formula, compiled)};
    if (claim_.where) conjecture.where = with(*claim_.where, compiled);

    const Findings findings =
        with(claim_.formula, [&](const std::string&) { return check(game, conjecture); });
    ++evidence_.cases;
    evidence_.positions += findings.checked;
    if (!findings.first) return;
    const std::int64_t claimed = conjecture.formula.value_at(*findings.first);
    evidence_.first = coordinates_of(game, *findings.first);
    evidence_.counterexample = fmt::format(
        "in {}, {} {}", game.notation(), position_text(game, *findings.first),
        claim_.is_of_grundy_values ? fmt::format("does not have the value {}", claimed)
                                   : std::string(claimed != 0 ? "is N, not P" : "is P, not N"));
  }

  [[nodiscard]] Findings check(const Product& game, const Conjecture& conjecture) const {
    const Resources resources =
        experiment_.resources.less(static_cast<double>(game.component_bytes()));
    if (claim_.is_of_grundy_values) {
      const ValueTable values = values_by_levels(game, Measure::grundy, resources);
      return check_values(game, conjecture, values, resources);
    }
    const auto deliver = [&](Consumer& consumer) {
      solve(game, forecast(game, experiment_.engine, resources), resources, std::array{&consumer});
    };
    return check_outcomes(game, conjecture, deliver, resources);
  }

  const FormulaClaim& claim_;
  const Experiment& experiment_;
  std::filesystem::path folder_ = std::filesystem::path(claim_.file).parent_path();
  Variables variables_;
  Evidence evidence_;
};

}  // namespace

Evidence FormulaClaim::test(const Experiment& experiment) const {
  return ClaimTester(*this, experiment).test();
}

std::set<std::string> FormulaClaim::files(const Experiment& experiment) const {
  return ClaimTester(*this, experiment).files();
}

}  // namespace gamesum
