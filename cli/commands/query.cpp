#include <utility>
#include <vector>

#include "cli/format/text.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/input/source.hpp"
#include "cli/report/positions.hpp"
#include "graph/model/coordinates.hpp"

namespace gamesum::cli {
namespace {

Json report_outcomes(Context& context, const Table& table, std::span<const PositionId> positions) {
  Json at = Json::array();
  std::string text;
  for (const PositionId position : positions) {
    const std::string_view letter = letter_of(table.outcome(position));
    at.push(
        Json::object({{"position", position_json(table.game(), position)}, {"outcome", letter}}));
    text += field("At", fmt::format("{} is {}", position_text(table.game(), position), letter));
  }
  context.write(text);
  return at;
}

Json report_verdicts(Context& context, const Table& table, std::span<const PositionId> positions) {
  Json at = Json::array();
  std::string text;
  context.begin_stage("reading");
  const Resources resources =
      context.resources().less(static_cast<double>(table.game().component_bytes()));
  const std::vector<Verdict> verdicts = table.verdicts(positions, resources);
  if (context.wants_json()) require_room_for_json(table.game(), verdicts, resources);
  for (const Verdict& verdict : verdicts) {
    if (context.wants_json()) at.push(verdict_json(table.game(), verdict));
    text += verdict_text("At", table.game(), verdict);
  }
  context.write(text);
  return at;
}

Status run_query(const Arguments& arguments, Context& context) {
  const Table table(arguments.operand(), {.memory = context.resources().memory});
  std::vector<PositionId> positions = positions_asked_for(arguments, table.game());
  if (positions.empty()) positions.push_back(table.game().start());
  const auto report = arguments.has("--outcome-only") ? report_outcomes : report_verdicts;
  context.result().set("at", report(context, table, positions));
  return Status::done;
}

}  // namespace

Command query_command() {
  return {.name = "query",
          .summary = "Look up positions in a stored table",
          .details = "It reads only the blocks that it needs. Without --at, it looks up the start.",
          .examples = {{"query nim.gst --at 3,5,7", "Who wins from here, and by which moves?"},
                       {"query nim.gst --at 1,2,3 --at 4,5,6 --outcome-only", "Only N or P"}},
          .operands = {{"TABLE", "A file that 'solve --save' wrote"}},
          .flags = {at_flag(),
                    {"--outcome-only", "", "Leave out the winning moves: one block a position"}},
          .shared_flags = {resource_flags()},
          .columns = {"at"},
          .run = run_query};
}

}  // namespace gamesum::cli
