#include "lab/verify/verify.hpp"

#include <utility>

#include "cli/format/text.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/input/source.hpp"
#include "cli/report/positions.hpp"
#include "graph/model/coordinates.hpp"
#include "lab/check/check.hpp"
#include "lab/verify/claimed.hpp"

namespace gamesum::cli {
namespace {

BitTable table_to_verify(const Arguments& arguments, const Source& source, Context& context) {
  if (!arguments.has("--claimed")) {
    if (source.table()) source.table()->check_integrity(source.resources());
    BitTable whole(source.game().size());
    BitTableConsumer consumer(whole);
    source.deliver(consumer, BitTable::bytes_for(source.game().size()));
    return whole;
  }
  TextFile file(*arguments.value("--claimed"));
  context.begin_stage("reading the claim");
  ClaimedTable claimed = read_claimed(source.game(), file, source.resources());
  for (const std::string& remark : claimed.remarks) context.notice(remark);
  return std::move(claimed.table);
}

std::string violation_text(const Product& game, const BitTable& table, PositionId position) {
  std::string why = game.is_sink(position) ? "it has no move" : "no move leads to a P-position";
  game.any_successor(position, [&](PositionId to) {
    if (table.is_p(to))
      why = fmt::format("it has a move to {}, also marked P", position_text(game, to));
    return table.is_p(to);
  });
  return fmt::format("{} is marked {}, but {}", position_text(game, position),
                     table.is_p(position) ? "P" : "N", why);
}

Status run_verify(const Arguments& arguments, Context& context) {
  const Source source(arguments, context);
  const Product& game = source.game();
  source.resources().require(BitTable::bytes_for(game.size()) + verify_bytes(game),
                             "verifying this game");
  const BitTable table = table_to_verify(arguments, source, context);
  context.begin_stage("verifying");
  const Findings findings =
      findings_of(game, find_violations(game, table, source.resources()), source.resources());

  report_game(context, game);
  context.result()
      .set("verified", !findings.first)
      .set("checked", findings.checked)
      .set("violations", findings.failures)
      .set("first", findings.first ? position_json(game, *findings.first) : Json());
  context.write("\n");
  if (findings.first) {
    context.print_field("Verdict", "wrong: the rule fails at {}",
                        counted(findings.failures, "position"));
    context.write(field("Least", violation_text(game, table, *findings.first)));
  } else {
    context.print_field("Verdict", "verified: every label follows from those one move away");
  }
  context.report_time();
  return findings.first ? Status::claim_is_false : Status::done;
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .summary = "Prove a table right, with code that no engine shares",
      .details =
          "Checks that each position is P exactly if all its moves lead to N-positions, and "
          "under misere play that a sink is N. Only the true table passes. A failure gives the "
          "exit code 1.",
      .examples = {{"verify '3*nim(255)' --pass", "Solve the game, then check the answer"},
                   {"verify 'wythoff(60,60)' --claimed pairs.csv", "Check someone else's list"}},
      .operands = {game_or_table_operand()},
      .flags = {{"--claimed", "FILE", "A CSV of the P-positions, in any order, to check instead"}},
      .shared_flags = game_flags(),
      .columns = {"game", "play", "positions", "verified", "checked", "violations", "first",
                  "seconds"},
      .run = run_verify};
}

}  // namespace gamesum::cli
