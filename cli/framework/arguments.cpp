#include "cli/framework/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text/spelling.hpp"
#include "gamesum/error.hpp"
#include "graph/model/component.hpp"

namespace gamesum::cli {
namespace {

// What CLI11 records for a flag that came without a value.
constexpr std::string_view no_value = "true";

CLI::Option* declare_flag(CLI::App& parser, const Flag& flag) {
  std::string names(flag.name);
  if (flag.letter != 0) names += fmt::format(",-{}", flag.letter);
  CLI::Option* option = flag.value.empty() || flag.value_is_optional
                            ? parser.add_flag(names)
                            : parser.add_option(names)->expected(1);
  return option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

std::vector<std::string> checked_values(const Flag& flag, std::vector<std::string> values) {
  const auto choices = choices_of(flag);
  for (std::string& value : values) {
    if ((flag.value.empty() || flag.value_is_optional) && value == no_value) {
      value.clear();
    } else if (flag.value.empty()) {
      throw BadInput(fmt::format("{} takes no value", flag.name));
    } else if (value.empty() || value.starts_with("--")) {
      throw BadInput(fmt::format("{} needs a value", flag.name));
    } else if (!choices.empty() && std::ranges::find(choices, value) == choices.end()) {
      throw BadInput(
          fmt::format("{} takes {}, not '{}'", flag.name, fmt::join(choices, " or "), value));
    }
  }
  if (!flag.repeats && std::ranges::count(values, values[0]) != std::ssize(values)) {
    throw BadInput(fmt::format("{} is given more than once, with different values", flag.name));
  }
  return values;
}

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

// 1 for "", 1024 for "k" and "kib", 1000 for "kb"; 0 for what is no unit.
double bytes_per_unit(const std::string& unit) {
  if (unit.empty() || unit == "b") return 1;
  const std::size_t prefix = std::string_view("kmgtp").find(unit[0]);
  const std::string rest = unit.substr(1);
  if (prefix == std::string_view::npos || (!rest.empty() && rest != "b" && rest != "ib")) return 0;
  return std::pow(rest == "b" ? 1000.0 : 1024.0, static_cast<double>(prefix + 1));
}

}  // namespace

Arguments::Arguments(const Command& command, std::span<const std::string> words) {
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  std::vector<std::pair<Flag, const CLI::Option*>> options;
  for (const FlagGroup& group : command.flag_groups()) {
    for (const Flag& flag : group.flags) options.emplace_back(flag, declare_flag(parser, flag));
  }

  const auto flags_end = std::ranges::find(words, "--");
  try {
    parser.parse(std::vector<std::string>(std::reverse_iterator(flags_end), words.rend()));
  } catch (const CLI::ArgumentMismatch&) {
    throw BadInput(fmt::format("{} needs a value", *std::prev(flags_end)));
  } catch (const CLI::Error& error) {
    throw BadInput(error.what());
  }
  for (const auto& [flag, option] : options) {
    if (option->count() > 0) flags_.emplace(flag.name, checked_values(flag, option->results()));
  }

  operands_ = parser.remaining();
  for (const std::string& word : operands_) {
    if (word.size() > 1 && word[0] == '-') refuse_flag(command, word, has("--for"));
  }
  if (flags_end != words.end()) operands_.insert(operands_.end(), flags_end + 1, words.end());
  if (!has("--help")) check_operand_count(command, operands_);
}

void Arguments::inherit(std::string_view flag, const Arguments& outer) {
  if (const auto found = outer.flags_.find(flag); found != outer.flags_.end())
    flags_.insert(*found);
}

std::span<const std::string> Arguments::values(std::string_view flag) const {
  const auto found = flags_.find(flag);
  if (found == flags_.end()) return {};
  return found->second;
}

std::optional<std::string> Arguments::value(std::string_view flag) const {
  if (!has(flag)) return std::nullopt;
  return values(flag).back();
}

std::optional<std::uint64_t> Arguments::number(std::string_view flag, std::uint64_t least,
                                               std::uint64_t most) const {
  const auto text = value(flag);
  if (!text) return std::nullopt;
  const auto parsed = parse_coordinate(*text);
  if (parsed && least <= *parsed && *parsed <= most) return parsed;
  const bool is_bounded = most != std::numeric_limits<std::uint64_t>::max();
  throw BadInput(fmt::format("{} takes a whole number from {}{}, not '{}'", flag, least,
                             is_bounded ? fmt::format(" to {}", most) : "", *text));
}

std::optional<double> Arguments::real(std::string_view flag) const {
  const auto text = value(flag);
  if (!text) return std::nullopt;
  double parsed = 0;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, parsed).ptr == end && std::isfinite(parsed) &&
      parsed > 0) {
    return parsed;
  }
  throw BadInput(fmt::format("{} takes a positive number, not '{}'", flag, *text));
}

std::optional<std::uint64_t> Arguments::bytes(std::string_view flag) const {
  const auto text = value(flag);
  if (!text) return std::nullopt;
  double count = 0;
  const char* end = text->data() + text->size();
  const char* unit = std::from_chars(text->data(), end, count, std::chars_format::fixed).ptr;
  const double size = count * bytes_per_unit(folded_name(unit));
  if (!std::isfinite(size) || size < 1) {
    throw BadInput(fmt::format("{} takes a size such as 500M or 2G, not '{}'", flag, *text));
  }
  return static_cast<std::uint64_t>(std::min(size, 0x1p63));
}

}  // namespace gamesum::cli
