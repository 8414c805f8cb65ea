#include "cli/framework/help.hpp"

#include <fmt/format.h>

#include "cli/format/text.hpp"

namespace gamesum::cli {
namespace {

std::string help_entry(std::string_view term, std::string_view meaning, std::size_t indent = 24) {
  const std::string head = fmt::format("  {}  ", term);
  if (head.size() > indent) {
    return fmt::format("  {}\n{:{}}{}\n", term, "", indent, folded(meaning, indent));
  }
  return fmt::format("{:{}}{}\n", head, indent, folded(meaning, indent));
}

std::string help_example(const Example& example) {
  return fmt::format("  gamesum {}\n      {}\n", example.arguments, folded(example.meaning, 6));
}

}  // namespace

std::string usage_of(const Command& command) {
  std::string usage = fmt::format("gamesum {}", command.name);
  for (const Operand& operand : command.operands) {
    usage +=
        operand.is_optional ? fmt::format(" [{}]", operand.name) : fmt::format(" {}", operand.name);
    if (operand.repeats) usage += "...";
  }
  return usage + " [OPTION]...";
}

std::string spelling_of(const Flag& flag) {
  std::string text = flag.letter != 0 ? fmt::format("-{}, ", flag.letter) : "";
  text += flag.name;
  if (flag.value_is_optional) return fmt::format("{}[={}]", text, flag.value);
  return flag.value.empty() ? text : fmt::format("{} {}", text, flag.value);
}

std::string program_help(std::span<const Command> commands) {
  std::string help =
      "gamesum solves impartial games, and sums of them, by labelling every position:\n"
      "N if the next player wins, P if the previous player does.\n\n"
      "Usage: gamesum COMMAND [ARGUMENT]...\n\nCommands:\n";
  for (const Command& command : commands) help += help_entry(command.name, command.summary, 12);
  help += "\nExamples:\n";
  for (const Command& command : commands) {
    if (command.examples.empty()) continue;
    help += fmt::format("  gamesum {}\n", command.examples[0].arguments);
  }
  return help +
         "\n'gamesum COMMAND --help' tells more, and 'gamesum --version' gives the version.\n"
         "Exit status: 0 done, 1 the claim is false, 2 bad input, 3 does not fit,\n"
         "130 interrupted.\n";
}

std::string command_help(const Command& command) {
  std::string help =
      fmt::format("Usage: {}\n\n{}.\n", usage_of(command), folded(command.summary, 0));
  if (!command.details.empty()) help += fmt::format("\n{}\n", folded(command.details, 0));
  if (!command.operands.empty()) help += '\n';
  for (const Operand& operand : command.operands) help += help_entry(operand.name, operand.help);
  if (!command.examples.empty()) help += "\nExamples:\n";
  for (const Example& example : command.examples) help += help_example(example);
  for (const FlagGroup& group : command.flag_groups()) {
    help += fmt::format("\n{}:\n", group.title);
    for (const Flag& flag : group.flags) help += help_entry(spelling_of(flag), flag.help);
  }
  return help;
}

}  // namespace gamesum::cli
