#include "lab/check/check.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/units.hpp"
#include "cli/format/text.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/input/source.hpp"
#include "cli/report/positions.hpp"
#include "graph/model/coordinates.hpp"
#include "solver/levels/values.hpp"

namespace gamesum::cli {
namespace {

// Why the least counterexample is one.
struct Refutation {
  Json json;
  std::string text;
};

struct Examination {
  Findings findings;
  Refutation refutation;
};

Refutation refute_outcome(const Source& source, PositionId position, const Context& context) {
  const Product& game = source.game();
  const Verdict verdict =
      source.table()
          ? source.table()->verdicts({&position, 1}, source.resources())[0]
          : early_verdict(
                game, source.layout(), position,
                [&](Consumer& consumer) { source.deliver(consumer); }, source.spare_memory());
  const bool is_p = verdict.outcome == Outcome::p;
  std::string reason = "it has no winning move: every move leads to an N-position";
  if (!verdict.winning_moves.empty()) {
    reason = "it has a winning move, to " + position_text(game, verdict.winning_moves[0]);
  } else if (game.is_sink(position)) {
    reason = is_p ? "it has no move at all" : "it has no move, which wins under misere play";
  }
  const bool lists_moves = context.wants_json() && context.wants_key("reason");
  if (lists_moves) require_room_for_json(game, {&verdict, 1}, source.resources());
  return {
      lists_moves ? verdict_json(game, verdict) : Json(),
      field("Least", fmt::format("{} is {}, but the formula says {}", position_text(game, position),
                                 letter_of(verdict.outcome), is_p ? "N" : "P")) +
          field("Reason", reason)};
}

Refutation refute_value(const Product& game, const ValueTable& values, PositionId position,
                        std::int64_t claimed) {
  const std::uint64_t value = values.at(position);
  std::string reason = fmt::format("no move leads to the value {}", value);
  if (game.is_sink(position)) reason = "it has no move";
  if (claimed < 0) reason = "a Grundy value is never negative";
  game.any_successor(position, [&](PositionId to) {
    if (std::cmp_not_equal(values.at(to), claimed)) return false;
    reason =
        fmt::format("it has a move to {}, whose value is {}", position_text(game, to), claimed);
    return true;
  });
  return {
      Json::object(
          {{"position", position_json(game, position)}, {"grundy", value}, {"formula", claimed}}),
      field("Least", fmt::format("{} has the value {}, but the formula gives {}",
                                 position_text(game, position), value, claimed)) +
          field("Reason", reason)};
}

Examination examine_outcomes(const Source& source, const Conjecture& conjecture,
                             const Context& context) {
  const Findings findings = check_outcomes(
      source.game(), conjecture, [&](Consumer& consumer) { source.deliver(consumer); },
      source.resources());
  if (!findings.first) return {findings};
  return {findings, refute_outcome(source, *findings.first, context)};
}

Examination examine_values(const Source& source, const Conjecture& conjecture, Context& context) {
  context.begin_stage("finding Grundy values");
  const ValueTable values = values_by_levels(source.game(), Measure::grundy, source.resources());
  context.begin_stage("checking");
  const Findings findings = check_values(source.game(), conjecture, values, source.resources());
  if (!findings.first) return {findings};
  return {findings, refute_value(source.game(), values, *findings.first,
                                 conjecture.formula.value_at(*findings.first))};
}

Status run_check(const Arguments& arguments, Context& context) {
  const Stopwatch stopwatch;
  const bool of_outcomes = arguments.has("--p-iff");
  if (of_outcomes == arguments.has("--grundy-is")) {
    throw BadInput("check needs one of --p-iff EXPR and --grundy-is EXPR");
  }
  const Source source(arguments, context);
  const Product& game = source.game();
  notice_unreached(context, game, true);
  const std::string formula = *arguments.value(of_outcomes ? "--p-iff" : "--grundy-is");
  const std::optional<std::string> where = arguments.value("--where");
  Conjecture conjecture{Expression(formula, game, source.resources())};
  if (where) conjecture.where.emplace(*where, game, source.resources());

  const auto [findings, refutation] = of_outcomes ? examine_outcomes(source, conjecture, context)
                                                  : examine_values(source, conjecture, context);
  report_game(context, game);
  context.result()
      .set("holds", !findings.first)
      .set("checked", findings.checked)
      .set("counterexamples", findings.failures)
      .set("first", findings.first ? position_json(game, *findings.first) : Json())
      .set("reason", refutation.json)
      .set("seconds", stopwatch.seconds());
  context.write(field("Claim", (of_outcomes ? "P exactly if " : "the Grundy value is ") + formula));
  if (where) context.write(field("Where", *where));
  const std::string checked = counted(findings.checked, "position");
  context.write('\n' + field("Verdict", findings.first ? fmt::format("refuted: {} among {}",
                                                                     counted(findings.failures,
                                                                             "counterexample"),
                                                                     checked)
                                                       : fmt::format("holds on all {}", checked)));
  context.write(refutation.text + field("Time", seconds_text(stopwatch.seconds())));
  return findings.first ? Status::claim_is_false : Status::done;
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Test a conjecture on every position",
      .details =
          "EXPR is over the coordinates x1, x2, ..., with Python's operators and precedence, and "
          "min, max, abs, gcd, isqrt and popcount. A counterexample gives the exit code 1.",
      .examples =
          {{"check '3*nim(255)' --p-iff 'x1^x2^x3 == 0'", "Bouton's rule"},
           {"check '3*nim(255)' --misere --p-iff 'x1^x2^x3 == 0' --where 'max(x1,x2,x3) > 1'",
            "It survives misere play while some heap is larger than 1"},
           {"check 'subtract(1000,{1..4})' --grundy-is 'x1 % 5'", "A formula for the value"}},
      .operands = {game_or_table_operand()},
      .flags = {{"--p-iff", "EXPR", "The claim that a position is P exactly if EXPR is true"},
                {"--grundy-is", "EXPR", "The claim that a position's Grundy value is EXPR"},
                {"--where", "EXPR", "Check only the positions where EXPR is true"}},
      .shared_flags = game_flags(),
      .columns = {"game", "play", "positions", "holds", "checked", "counterexamples", "first",
                  "reason.position", "reason.outcome", "reason.winning_moves", "reason.grundy",
                  "reason.formula", "seconds"},
      .run = run_check};
}

}  // namespace gamesum::cli
