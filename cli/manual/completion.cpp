// Run by the build: prints the completion script for bash, from the descriptions of the commands.
#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "cli/framework/command.hpp"

namespace gamesum::cli {
namespace {

std::string completion_case(const Command& command) {
  std::string flags;
  std::string choices;
  for (const FlagGroup& group : command.flag_groups()) {
    for (const Flag& flag : group.flags) {
      flags += fmt::format(" {}", flag.name);
      if (flag.value_is_optional) {
        flags += fmt::format(" {}={}", flag.name, flag.value);
      } else if (!choices_of(flag).empty()) {
        std::string words(flag.value);
        std::ranges::replace(words, '|', ' ');
        choices += fmt::format("      [[ $previous == {} ]] && words='{}'\n", flag.name, words);
      }
    }
  }
  return fmt::format("    {})\n      [[ $current == -* ]] && words='{}'\n{}      ;;\n",
                     command.name, flags.substr(1), choices);
}

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names += fmt::format("{} ", command.name);
    cases += completion_case(command);
  }
  return fmt::format(
      R"bash(# Completion for gamesum. Where it has no words to offer, bash offers files.
_gamesum() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  ((COMP_CWORD == 1)) && words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _gamesum gamesum
)bash",
      cases, names);
}

}  // namespace
}  // namespace gamesum::cli

int main() { return std::cout << gamesum::cli::bash_completion() << std::flush ? 0 : 1; }
