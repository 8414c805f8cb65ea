#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/resources.hpp"
#include "graph/model/component.hpp"

namespace gamesum::expression {

// A component's names read as lists of integers, such as "5 3 3". All but `entries` go by rank.
struct NameLists {
  std::vector<std::int64_t> entries;  // of all the lists, one after another
  std::vector<std::int64_t> starts;
  std::vector<std::int64_t> lengths;
  std::optional<std::string> not_a_list;      // the first such name; the rest is then unfinished
  std::optional<std::string> not_an_integer;  // likewise, though the lists are whole
};

[[nodiscard]] NameLists read_names_as_lists(const Component& component, const Resources& resources);

// The rank of the vertex with this name.
[[nodiscard]] std::optional<std::int64_t> rank_of_name(const Component& component,
                                                       const std::string& name);

}  // namespace gamesum::expression
