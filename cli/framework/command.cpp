#include "cli/framework/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/spelling.hpp"
#include "gamesum/error.hpp"

namespace gamesum::cli {

std::vector<FlagGroup> Command::flag_groups() const {
  std::vector<FlagGroup> groups{{"Options", flags}};
  if (has_json) groups[0].flags.push_back({"--json", "", "Print the result as one JSON object"});
  groups[0].flags.push_back({"--help", "", "Show this help", 'h'});
  groups.insert(groups.end(), shared_flags.begin(), shared_flags.end());
  return groups;
}

std::string Command::usage() const {
  std::string text = fmt::format("gamesum {}", name);
  for (const Operand& operand : operands) {
    text += fmt::format(fmt::runtime(operand.is_optional ? " [{}]{}" : " {}{}"), operand.name,
                        operand.repeats ? "..." : "");
  }
  return text + " [OPTION]...";
}

std::string value_spelling(const Flag& flag) {
  if (flag.value_is_optional) return fmt::format("[={}]", flag.value);
  return flag.value.empty() ? "" : fmt::format(" {}", flag.value);
}

std::vector<std::string_view> choices_of(const Flag& flag) {
  std::vector<std::string_view> choices;
  if (!flag.value_is_optional && flag.value.find('|') == std::string_view::npos) return choices;
  for (std::size_t first = 0; first < flag.value.size(); first += choices.back().size() + 1) {
    choices.push_back(flag.value.substr(first, flag.value.find('|', first) - first));
  }
  return choices;
}

const Command& find_command(std::span<const Command> commands, std::string_view name) {
  const auto found = std::ranges::find(commands, name, &Command::name);
  if (found != commands.end()) return *found;
  std::vector<std::string_view> names;
  for (const Command& command : commands) names.push_back(command.name);
  throw BadInput(fmt::format("there is no command '{}'; {}", name, suggestion(name, names)));
}

}  // namespace gamesum::cli
