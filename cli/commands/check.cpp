#include "lab/check/check.hpp"

#include <optional>
#include <utility>

#include "cli/format/text.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/input/source.hpp"
#include "cli/report/positions.hpp"
#include "graph/model/coordinates.hpp"

namespace gamesum::cli {
namespace {

// These two print why the least counterexample is one, and give the same as JSON.
Json refute_outcome(Context& context, const Source& source, PositionId position) {
  const Product& game = source.game();
  const Verdict verdict = source.table()
                              ? source.table()->verdicts({&position, 1}, source.resources())[0]
                              : early_verdict(game, source.layout(), position, source.delivery(),
                                              source.spare_memory());
  const bool is_p = verdict.outcome == Outcome::p;
  std::string reason = "it has no winning move: every move leads to an N-position";
  if (!verdict.winning_moves.empty()) {
    reason = "it has a winning move, to " + position_text(game, verdict.winning_moves[0]);
  } else if (game.is_sink(position)) {
    reason = is_p ? "it has no move at all" : "it has no move, which wins under misere play";
  }
  context.print_field("Least", "{} is {}, but the formula says {}", position_text(game, position),
                      letter_of(verdict.outcome), is_p ? "N" : "P");
  context.write(field("Reason", reason));
  if (!context.wants_json() || !context.wants_key("reason")) return {};
  require_room_for_json(game, {&verdict, 1}, source.resources());
  return verdict_json(game, verdict);
}

Json refute_value(Context& context, const Product& game, const ValueTable& values,
                  PositionId position, std::int64_t claimed) {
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
  context.print_field("Least", "{} has the value {}, but the formula gives {}",
                      position_text(game, position), value, claimed);
  context.write(field("Reason", reason));
  return Json::object(
      {{"position", position_json(game, position)}, {"grundy", value}, {"formula", claimed}});
}

Status run_check(const Arguments& arguments, Context& context) {
  const bool of_outcomes = arguments.has("--p-iff");
  if (of_outcomes == arguments.has("--grundy-is")) {
    throw BadInput("check needs one of --p-iff EXPR and --grundy-is EXPR");
  }
  const Source source(arguments, context);
  const Product& game = source.game();
  notice_unreached(game, true, source.resources());
  const std::string formula = *arguments.value(of_outcomes ? "--p-iff" : "--grundy-is");
  const std::optional<std::string> where = arguments.value("--where");
  Conjecture conjecture{Expression(formula, game, source.resources())};
  if (where) conjecture.where.emplace(*where, game, source.resources());

  std::optional<ValueTable> values;
  if (!of_outcomes) {
    context.begin_stage("finding Grundy values");
    values = source.values(Measure::grundy);
    context.begin_stage("checking");
  }
  const auto [checked, failures, first] =
      values ? check_values(game, conjecture, *values, source.resources())
             : check_outcomes(game, conjecture, source.delivery(), source.resources());

  report_game(context, game);
  context.write(field("Claim", (of_outcomes ? "P exactly if " : "the Grundy value is ") + formula));
  context.write((where ? field("Where", *where) : "") + '\n');
  Json reason;
  if (first) {
    context.print_field("Verdict", "refuted: {} among {}", counted(failures, "counterexample"),
                        counted(checked, "position"));
    reason = values
                 ? refute_value(context, game, *values, *first, conjecture.formula.value_at(*first))
                 : refute_outcome(context, source, *first);
  } else {
    context.print_field("Verdict", "holds on all {}", counted(checked, "position"));
  }
  context.result()
      .set("holds", !first)
      .set("checked", checked)
      .set("counterexamples", failures)
      .set("first", first ? position_json(game, *first) : Json())
      .set("reason", reason);
  context.report_time();
  return first ? Status::claim_is_false : Status::done;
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
