#include "lab/expression/names.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>

namespace gamesum::expression {
namespace {

// Only integers in their usual spelling count, so that different names never compare equal.
bool append_integers(std::string_view name, std::vector<std::int64_t>& entries) {
  while (!name.empty()) {
    const std::string_view word = name.substr(0, name.find(' '));
    std::int64_t value = 0;
    std::from_chars(word.data(), word.data() + word.size(), value);
    if (std::to_string(value) != word || name.size() == word.size() + 1) return false;
    entries.push_back(value);
    name.remove_prefix(std::min(name.size(), word.size() + 1));
  }
  return true;
}

}  // namespace

NameLists read_names_as_lists(const Component& component, const Resources& resources) {
  constexpr double bytes_per_integer = 24;  // with room to grow, and a copy as a table
  NameLists lists;
  for (Vertex rank = 0; rank < component.size() && !lists.not_a_list; ++rank) {
    if (rank % 4096 == 0) {
      resources.report(static_cast<double>(rank) / static_cast<double>(component.size()));
      resources.require(static_cast<double>(lists.entries.size() + 2 * rank) * bytes_per_integer,
                        "reading a term's names as numbers");
    }
    const std::string name = component.name(component.at_rank(rank));
    lists.starts.push_back(std::ssize(lists.entries));
    if (!append_integers(name, lists.entries)) lists.not_a_list = name;
    lists.lengths.push_back(std::ssize(lists.entries) - lists.starts.back());
    if (lists.lengths.back() != 1 && !lists.not_an_integer) lists.not_an_integer = name;
  }
  return lists;
}

std::optional<std::int64_t> rank_of_name(const Component& component, const std::string& name) {
  const std::optional<Vertex> vertex = component.find({&name, 1});
  if (!vertex) return std::nullopt;
  return static_cast<std::int64_t>(component.rank(*vertex));
}

}  // namespace gamesum::expression
