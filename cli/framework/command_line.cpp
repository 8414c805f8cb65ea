// Describes commands to CLI11, which reads their words and lays out their help. No other file
// includes it, since it is slow to compile.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "base/text/spelling.hpp"
#include "cli/format/text.hpp"
#include "cli/framework/arguments.hpp"
#include "gamesum/error.hpp"

namespace gamesum::cli {
namespace {

// Turns a flag's value, as CLI11 records it, into ours. Its own validators name no remedy.
std::string checked_value(const Flag& flag, std::string value) {
  if ((flag.value.empty() || flag.value_is_optional) && value == "true") return "";
  if (flag.value.empty()) throw BadInput(fmt::format("{} takes no value", flag.name));
  if (value.empty() || value.starts_with("--"))
    throw BadInput(fmt::format("{} needs a value", flag.name));
  const auto choices = choices_of(flag);
  if (choices.empty() || std::ranges::count(choices, value) > 0) return value;
  throw BadInput(
      fmt::format("{} takes {}, not '{}'", flag.name, fmt::join(choices, " or "), value));
}

void describe(const Command& command, CLI::App& app) {
  app.set_help_flag();
  app.allow_extras();
  for (const FlagGroup& group : command.flag_groups()) {
    for (const Flag& flag : group.flags) {
      std::string names(flag.name);
      if (flag.letter != 0) names += fmt::format(",-{}", flag.letter);
      (flag.value.empty() || flag.value_is_optional ? app.add_flag(names)
                                                    : app.add_option(names)->expected(1))
          ->description(std::string(flag.help))
          ->group(std::string(group.title))
          ->option_text(value_spelling(flag))
          ->take_all()
          ->transform([flag](std::string value) { return checked_value(flag, std::move(value)); });
    }
  }
}

// Keeps the help within 80 columns, and an optional value next to its flag.
class PageFormatter final : public CLI::Formatter {
 public:
  PageFormatter(std::string usage, std::size_t indent) : usage_(std::move(usage)) {
    column_width(indent);
    label("Positionals", "Arguments");
  }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return fmt::format("\nUsage: {}\n", usage_);
  }
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_option_text();
  }
  std::string make_option_desc(const CLI::Option* option) const override {
    return folded(option->get_description(), 0, 80 - column_width_);
  }

 private:
  std::string usage_;
};

[[noreturn]] void refuse_flag(const Command& command, std::string_view word, bool is_sweep) {
  word = word.substr(0, word.find('='));
  std::vector<std::string_view> names;
  for (const FlagGroup& group : command.flag_groups()) {
    for (const Flag& flag : group.flags) names.push_back(flag.name);
  }
  throw BadInput(fmt::format("{} has no flag {}; {}{}", command.name, word, suggestion(word, names),
                             is_sweep ? "\nA job's command and its flags go after --" : ""));
}

void check_operand_count(const Command& command, std::span<const std::string> operands) {
  const std::size_t described = command.operands.size();
  if (operands.size() < described && !command.operands[operands.size()].is_optional) {
    std::string message =
        fmt::format("{} needs a {}", command.name, command.operands[operands.size()].name);
    if (!command.examples.empty()) {
      message += fmt::format(", as in: gamesum {}", command.examples[0].arguments);
    }
    throw BadInput(message);
  }
  if (operands.size() > described && (described == 0 || !command.operands.back().repeats)) {
    const std::string& extra = operands[described];
    throw BadInput(fmt::format(
        "{} did not expect '{}'; {}", command.name, extra,
        extra == "nonzero" ? "write --pass=nonzero" : "quote an argument that has spaces in it"));
  }
}

}  // namespace

Arguments::Arguments(const Command& command, std::span<const std::string> words) {
  CLI::App app;
  describe(command, app);
  const auto flags_end = std::ranges::find(words, "--");
  try {
    app.parse(std::vector<std::string>(std::reverse_iterator(flags_end), words.rend()));
  } catch (const CLI::ArgumentMismatch&) {
    throw BadInput(fmt::format("{} needs a value", *std::prev(flags_end)));
  } catch (const CLI::Error& error) {
    throw BadInput(error.what());
  }
  for (const CLI::Option* option : app.parse_order())
    flags_.emplace(option->get_name(), option->results());
  for (const FlagGroup& group : command.flag_groups()) {
    for (const Flag& flag : group.flags) {
      const auto given = values(flag.name);
      if (flag.repeats || std::ranges::adjacent_find(given, std::not_equal_to()) == given.end())
        continue;
      throw BadInput(fmt::format("{} is given more than once, with different values", flag.name));
    }
  }

  // As CLI11's positionals, a repeated operand in square brackets would be split at its commas.
  operands_ = app.remaining();
  for (const std::string& word : operands_) {
    if (word.size() > 1 && word[0] == '-') refuse_flag(command, word, has("--for"));
  }
  if (flags_end != words.end()) operands_.insert(operands_.end(), flags_end + 1, words.end());
  if (!has("--help")) check_operand_count(command, operands_);
}

std::string Command::help() const {
  CLI::App app(folded(summary, 0) + (details.empty() ? "." : ".\n\n" + folded(details, 0)));
  app.formatter(std::make_shared<PageFormatter>(usage(), 24));
  describe(*this, app);
  for (const Operand& operand : operands)
    app.add_option(std::string(operand.name))->description(std::string(operand.help));
  std::string footer = "Examples:";
  for (const auto& [arguments, meaning] : examples) {
    footer += fmt::format("\n  gamesum {}\n      {}", arguments, folded(meaning, 6));
  }
  return app.footer(footer)->help();
}

std::string program_help(std::span<const Command> commands) {
  CLI::App app(
      "gamesum solves impartial games, and sums of them, by labelling every position:\n"
      "N if the next player wins, P if the previous player does.");
  app.formatter(std::make_shared<PageFormatter>("gamesum COMMAND [ARGUMENT]...", 14));
  app.set_help_flag("-h,--help", "Show this help; after a command, show that command's");
  app.add_flag("--version")->description("Give the version");
  std::string footer = "Examples:\n";
  for (const Command& command : commands) {
    app.add_subcommand(std::string(command.name), std::string(command.summary))->group("Commands");
    if (!command.examples.empty())
      footer += fmt::format("  gamesum {}\n", command.examples[0].arguments);
  }
  return app
      .footer(footer +
              "\nExit status: 0 done, 1 the claim is false, 2 bad input, 3 does not fit,\n130 "
              "interrupted.")
      ->help();
}

}  // namespace gamesum::cli
