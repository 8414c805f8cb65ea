#include "lab/expression/variables.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/text/csv.hpp"
#include "lab/expression/evaluator.hpp"

namespace gamesum {
namespace {

constexpr std::string_view name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

// Takes "{...}" off the front of `text`, and gives its value.
std::string take_braces(std::string_view& text, const Variables& variables) {
  std::size_t length = 1;
  for (int depth = 1; depth > 0; ++length) {
    if (length == text.size()) throw BadInput(fmt::format("${} has no closing brace", text));
    depth += static_cast<int>(text[length] == '{') - static_cast<int>(text[length] == '}');
  }
  const std::string_view inside = text.substr(1, length - 2);
  text.remove_prefix(length);
  const auto variable = variables.find(inside);
  return variable != variables.end() ? variable->second
                                     : std::to_string(value_of(inside, variables));
}

// In "$a_$b" the underscore is no part of the name, unless a variable has it.
std::string take_name(std::string_view& text, const Variables& variables, std::string_view giver) {
  const std::string_view whole = text.substr(0, text.find_first_not_of(name_letters));
  std::string_view name = whole;
  while (!variables.contains(name)) {
    if (name.find('_') == std::string_view::npos) {
      throw BadInput(fmt::format("no {} gives ${}", giver, whole));
    }
    name = name.substr(0, name.rfind('_'));
  }
  text.remove_prefix(name.size());
  return variables.find(name)->second;
}

}  // namespace

bool is_variable_name(std::string_view word) {
  return !word.empty() && word.find_first_not_of(name_letters) == std::string_view::npos;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  text = trimmed(text);
  std::int64_t integer = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), integer);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return integer;
}

std::int64_t value_of(std::string_view text, const Variables& variables) {
  const expression::Program program = expression::compile_constant(text, variables);
  return expression::value_at(program, program.game.start());
}

std::string substituted(std::string_view text, const Variables& variables, std::string_view giver) {
  std::string result;
  for (std::size_t dollar = 0; (dollar = text.find('$')) != std::string_view::npos;) {
    result += text.substr(0, dollar);
    text.remove_prefix(dollar + 1);
    result +=
        text.starts_with('{') ? take_braces(text, variables) : take_name(text, variables, giver);
  }
  return result.append(text);
}

std::vector<std::string_view> split_outside_brackets(std::string_view text) {
  std::vector<std::string_view> items;
  int depth = 0;
  for (std::size_t first = 0, at = 0; at <= text.size() && depth >= 0; ++at) {
    const char letter = at < text.size() ? text[at] : ',';
    if (letter == '(' || letter == '[' || letter == '{') ++depth;
    if (letter == ')' || letter == ']' || letter == '}') --depth;
    if (letter != ',' || depth != 0) continue;
    items.push_back(trimmed(text.substr(first, at - first)));
    first = at + 1;
  }
  if (depth != 0) throw BadInput("its brackets do not match");
  return items;
}

}  // namespace gamesum
