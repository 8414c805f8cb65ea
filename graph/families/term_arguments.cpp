#include "graph/families/term_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text/spelling.hpp"
#include "gamesum/error.hpp"

namespace gamesum {
namespace {

// "a" and "b" from "name(a, b=[x,y])". A comma and a blank part them.
std::vector<std::string_view> parameters_in(std::string_view signature) {
  std::vector<std::string_view> parameters;
  for (std::size_t before = signature.find('('); before != std::string_view::npos;
       before = signature.find(' ', before + 1)) {
    const std::string_view rest = signature.substr(before + 1);
    parameters.push_back(rest.substr(0, rest.find_first_of("=,)")));
  }
  return parameters;
}

std::size_t place_of(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, folded_name(name), folded_name);
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace

TermArguments::TermArguments(const Family& family, const Syntax& call, std::string_view game_text,
                             const std::filesystem::path& folder)
    : family_(family),
      call_(call),
      game_text_(game_text),
      folder_(folder),
      parameters_(parameters_in(family.signature)) {
  const bool takes_others = parameters_.back() == "...";
  if (takes_others) parameters_.pop_back();
  values_.resize(parameters_.size());
  for (const Syntax& argument : call.items) {
    if (argument.kind == Syntax::Kind::named) bind_named(argument, takes_others);
  }
  for (const Syntax& argument : call.items) {
    if (argument.kind == Syntax::Kind::named) continue;
    const auto vacant = std::ranges::find(values_, nullptr);
    if (vacant == values_.end()) {
      fail(argument, takes_others ? "this argument needs a name, as in n=10"
                                  : fmt::format("too many arguments for {}", family.signature));
    }
    *vacant = &argument;
  }
}

void TermArguments::bind_named(const Syntax& argument, bool takes_others) {
  const std::size_t place = place_of(parameters_, argument.text);
  const bool is_known = place < parameters_.size();
  if (!is_known && !takes_others) {
    fail(argument, fmt::format("{} has no argument '{}'; {}", family_.name(), argument.text,
                               suggestion(argument.text, parameters_)));
  }
  if (is_known ? values_[place] != nullptr
               : std::ranges::count(others_, argument.text, &Syntax::text) > 0) {
    fail(argument, fmt::format("'{}' is given twice", argument.text));
  }
  if (is_known) {
    values_[place] = &argument.items.front();
  } else {
    others_.push_back(argument);
  }
}

const Syntax* TermArguments::optional(std::string_view parameter) const {
  return values_.at(place_of(parameters_, parameter));
}

const Syntax& TermArguments::required(std::string_view parameter) const {
  const Syntax* const value = optional(parameter);
  if (value == nullptr) {
    fail(call_, fmt::format("{} lacks its argument '{}'; an example is {}", family_.signature,
                            parameter, family_.example));
  }
  return *value;
}

std::int64_t TermArguments::integer(const Syntax& value) const {
  if (value.kind != Syntax::Kind::integer) fail(value, "expected a whole number");
  const std::string_view digits = std::string_view(value.text).substr(value.text[0] == '+' ? 1 : 0);
  std::int64_t number = 0;
  if (std::from_chars(digits.begin(), digits.end(), number).ec != std::errc{}) {
    throw TooLarge(with_caret(
        "this number does not fit in 64 bits, which hold up to 9,223,372,036,854,775,807",
        game_text_, value.offset));
  }
  return number;
}

std::uint64_t TermArguments::at_least(std::uint64_t least, const Syntax& value) const {
  if (value.text.starts_with('-') || integer(value) < static_cast<std::int64_t>(least)) {
    fail(value, fmt::format("expected a whole number from {} up", least));
  }
  return static_cast<std::uint64_t>(integer(value));
}

Interval TermArguments::interval(const Syntax& value) const {
  if (value.kind != Syntax::Kind::range) return {at_least(1, value), at_least(1, value)};
  const Interval ends{at_least(1, value.items[0]), at_least(1, value.items[1])};
  if (ends.most < ends.least) fail(value, "this range is empty: its smaller end comes first");
  return ends;
}

NumberSet TermArguments::named_set(const Syntax& value) const {
  const std::size_t place = place_of(NumberSet::names, value.text);
  if (place == NumberSet::names.size()) {
    fail(value,
         fmt::format("unknown set '{}'; {}", value.text, suggestion(value.text, NumberSet::names)));
  }
  const auto kind = static_cast<NumberSet::Kind>(place);
  if (kind == NumberSet::Kind::powers) {
    if (value.items.size() != 1) fail(value, "powers takes one base, as in powers(2)");
    return NumberSet(kind, at_least(2, value.items[0]));
  }
  if (!value.items.empty()) fail(value.items[0], fmt::format("{} takes no argument", value.text));
  return NumberSet(kind);
}

NumberSet TermArguments::number_set(const Syntax& value) const {
  if (value.kind == Syntax::Kind::name || value.kind == Syntax::Kind::call) return named_set(value);
  if (value.kind != Syntax::Kind::set)
    fail(value, fmt::format("expected a set: {}", set_spellings));
  std::vector<Interval> intervals;
  intervals.reserve(value.items.size());
  for (const Syntax& item : value.items) intervals.push_back(interval(item));
  return NumberSet(std::move(intervals));
}

const std::string& TermArguments::file_name(const Syntax& value) const {
  if (value.kind != Syntax::Kind::string || value.text.empty() ||
      value.text.find('\0') != std::string::npos) {
    fail(value, fmt::format("expected a file's name in quotes, as in {}", family_.example));
  }
  return value.text;
}

std::optional<bool> TermArguments::boolean(std::string_view parameter) const {
  const Syntax* const value = optional(parameter);
  if (value == nullptr) return std::nullopt;
  const std::string word = value->kind == Syntax::Kind::name ? folded_name(value->text) : "";
  if (word != "true" && word != "false") fail(*value, "expected true or false");
  return word == "true";
}

void TermArguments::fail(const Syntax& place, std::string_view cause) const {
  throw BadInput(with_caret(cause, game_text_, place.offset));
}

}  // namespace gamesum
