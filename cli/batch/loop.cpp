#include "cli/batch/loop.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/limits.hpp"
#include "base/text/csv.hpp"
#include "base/units.hpp"
#include "lab/expression/variables.hpp"

namespace gamesum::cli {
namespace {

// Exact up to the limit on a sweep, and stops soon after passing it.
std::uint64_t subsets_of(std::uint64_t members, std::uint64_t size) {
  std::uint64_t count = 1;
  for (std::uint64_t i = 0; i < std::min(size, members - size) && count <= limits::sweep_jobs;
       ++i) {
    count = count * (members - i) / (i + 1);
  }
  return count;
}

}  // namespace

void check_sweep_size(double jobs) {
  if (jobs <= static_cast<double>(limits::sweep_jobs)) return;
  throw BadInput(fmt::format("a sweep has at most {} jobs", with_commas(limits::sweep_jobs)));
}

Loop::Loop(std::string_view text) : variable_(trimmed(text.substr(0, text.find('=')))) {
  try {
    if (text.find('=') == std::string_view::npos || !is_variable_name(variable_)) {
      throw BadInput("write a name and its values, as in n=1..9, n=3,5,9 or S=subsets(1..8,3)");
    }
    read_values(trimmed(text.substr(text.find('=') + 1)));
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("--for {}: {}", text, error.what()));
  }
}

void Loop::read_values(std::string_view text) {
  constexpr std::string_view subsets = "subsets(";
  std::vector<std::string_view> parts = split_outside_brackets(text);
  if (parts.size() > 1 || !text.starts_with(subsets)) {
    for (const std::string_view part : parts) add_item(part);
    size_ = members_;
    return;
  }
  parts = split_outside_brackets(text.substr(subsets.size(), text.size() - subsets.size() - 1));
  const auto size = parse_integer(parts.back());
  parts.pop_back();
  if (parts.size() == 1 && parts[0].starts_with('{')) {
    parts = split_outside_brackets(parts[0].substr(1, parts[0].size() - 2));
  }
  for (const std::string_view part : parts) add_item(part);
  if (!size || *size < 1 || static_cast<std::uint64_t>(*size) > members_) {
    throw BadInput(
        "subsets takes the members, then a size from 1 to their number: subsets(1..8,3)");
  }
  subset_size_ = *size;
  size_ = subsets_of(members_, *subset_size_);
  check_sweep_size(static_cast<double>(size_));
  if (*subset_size_ > limits::line_bytes / 8) throw BadInput("such a set is too long for a job");
}

void Loop::add_item(std::string_view text) {
  if (text.empty()) throw BadInput("a value is missing");
  if (text.starts_with("subsets(")) throw BadInput("subsets(...) cannot be part of a list");
  Item item{std::string(text)};
  const std::size_t dots = text.find("..");
  // Dots also come in a set, as in {1..4}, and in a path, as in ../a.txt.
  if (dots != std::string_view::npos && text.find_first_of("([{/") == std::string_view::npos) {
    const auto first = parse_integer(text.substr(0, dots));
    const auto last = parse_integer(text.substr(dots + 2));
    if (!first || !last)
      throw BadInput(fmt::format("the range {} needs an integer at each end", text));
    if (*first > *last) throw BadInput(fmt::format("the range {} is empty", text));
    const std::uint64_t steps =
        static_cast<std::uint64_t>(*last) - static_cast<std::uint64_t>(*first);
    check_sweep_size(static_cast<double>(steps));
    item = {"", *first, steps + 1};
  }
  members_ += item.count;
  check_sweep_size(static_cast<double>(members_));
  items_.push_back(std::move(item));
}

std::string Loop::at(std::uint64_t index) const {
  return subset_size_ ? subset(index) : member(index);
}

std::string Loop::member(std::uint64_t index) const {
  auto item = items_.begin();
  for (; index >= item->count; ++item) index -= item->count;
  if (!item->word.empty()) return item->word;
  return std::to_string(item->first + static_cast<std::int64_t>(index));
}

// In lexicographic order: a member is taken if `index` is among the sets that go on with it.
std::string Loop::subset(std::uint64_t index) const {
  std::string text = "{";
  std::uint64_t next = 0;
  for (std::uint64_t missing = *subset_size_; missing > 1; ++next) {
    const std::uint64_t with_next = subsets_of(members_ - next - 1, missing - 1);
    if (index < with_next) {
      text += member(next) + ',';
      --missing;
    } else {
      index -= with_next;
    }
  }
  return text + member(next + index) + '}';
}

}  // namespace gamesum::cli
