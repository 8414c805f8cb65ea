// A command is one file, cli/commands/NAME.cpp, that defines `Command NAME_command()`. The build
// lists that folder; parsing, help, the man page and completion follow from the descriptions.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gamesum::cli {

class Arguments;
class Context;

enum class Status : std::uint8_t {
  done = 0,
  claim_is_false = 1,
  bad_input = 2,
  does_not_fit = 3,
  interrupted = 130,
};

struct Flag {
  std::string_view name;   // "--output"
  std::string_view value;  // "FILE", or choices as "csv|jsonl", or empty for a switch
  std::string_view help;
  char letter = 0;  // 'o' for "-o"
  bool repeats = false;
  bool value_is_optional = false;  // it then follows an `=`, or is empty
};

// Flags that several commands share, under one heading in the help.
struct FlagGroup {
  std::string_view title;
  std::vector<Flag> flags;
};

struct Operand {
  std::string_view name;  // "GAME"
  std::string_view help;
  bool is_optional = false;
  bool repeats = false;  // the last operand only
};

struct Example {
  std::string_view arguments;  // all that follows the program's name
  std::string_view meaning;
};

struct Command {
  std::string_view name;
  std::string_view summary;  // one line, with no full stop
  std::string_view details;  // a paragraph, if the summary leaves something to say
  std::vector<Example> examples;
  std::vector<Operand> operands;
  std::vector<Flag> flags;
  std::vector<FlagGroup> shared_flags;
  bool has_json = true;  // it takes --json, and so can be a job of a batch

  // The columns that it fills in a batch's flat table: its JSON keys, "a.b" for a nested one.
  // Tables of release 1.0 are known by the first list, so a new key or command uses the second.
  std::vector<std::string_view> columns;
  std::vector<std::string_view> added_columns;

  // Reports failure by throwing BadInput, TooLarge or Cancelled.
  Status (*run)(const Arguments&, Context&) = nullptr;

  // Every flag that the command takes, its own and --json first.
  [[nodiscard]] std::vector<FlagGroup> flag_groups() const;

  // "gamesum solve GAME [OPTION]..."
  [[nodiscard]] std::string usage() const;
  [[nodiscard]] std::string help() const;
};

[[nodiscard]] std::span<const Command> all_commands();
[[nodiscard]] std::string program_help(std::span<const Command> commands);

// What follows the flag's name in the help: " FILE", "[=nonzero]" or nothing.
[[nodiscard]] std::string value_spelling(const Flag& flag);

// The words of "csv|jsonl"; none for a value such as "FILE".
[[nodiscard]] std::vector<std::string_view> choices_of(const Flag& flag);

// Throws BadInput, with the nearest name, if there is none.
[[nodiscard]] const Command& find_command(std::span<const Command> commands, std::string_view name);

}  // namespace gamesum::cli
