#include "cli/batch/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/csv.hpp"
#include "base/text/spelling.hpp"
#include "cli/framework/command.hpp"
#include "gamesum/error.hpp"

namespace gamesum::cli {
namespace {

bool is_within(std::string_view path, std::string_view key) {
  return path.starts_with(key) && (path.size() == key.size() || path[key.size()] == '.');
}

void add_column(Keys& columns, std::string_view column) {
  if (std::ranges::count(columns, column) == 0) columns.emplace_back(column);
}

void copy_key(const nlohmann::ordered_json& from, std::string_view path,
              nlohmann::ordered_json& to) {
  const std::string key(path.substr(0, path.find('.')));
  if (path.empty() || from.is_primitive() || from.empty()) {
    to = from;
  } else if (from.is_array()) {
    for (std::size_t i = 0; i < from.size(); ++i) copy_key(from[i], path, to[i]);
  } else if (from.contains(key)) {
    copy_key(from[key], path.substr(std::min(key.size() + 1, path.size())), to[key]);
  }
}

}  // namespace

Keys columns_of(const std::set<std::string>& commands, bool with_added) {
  Keys columns;
  for (const Command& command : all_commands()) {
    if (!commands.empty() && !commands.contains(std::string(command.name))) continue;
    for (const std::string_view column : command.columns) add_column(columns, column);
    if (!with_added) continue;
    for (const std::string_view column : command.added_columns) add_column(columns, column);
  }
  return columns;
}

Keys chosen_columns(Keys columns, std::span<const std::string> lists) {
  // Only games of graph files have this key, so it has a column only if it is asked for.
  if (std::ranges::count(columns, "positions") > 0) columns.emplace_back("graphs");
  Keys chosen;
  for (const std::string& list : lists) {
    for (const std::string& key : split_csv(list)) {
      const auto overlaps = [&](auto& column) {
        return is_within(column, key) || is_within(key, column);
      };
      if (std::ranges::none_of(columns, overlaps)) {
        const std::vector<std::string_view> names(columns.begin(), columns.end());
        throw BadInput(fmt::format("--keys: no job gives '{}'; {}", key, suggestion(key, names)));
      }
      for (const std::string& column : columns) {
        if (overlaps(column)) add_column(chosen, is_within(column, key) ? column : key);
      }
    }
  }
  return chosen;
}

bool reaches(const Keys& keys, std::string_view member) {
  return std::ranges::any_of(keys, [&](const std::string& key) { return is_within(key, member); });
}

std::string with_only(const Keys& keys, const std::string& json) {
  using Parsed = nlohmann::ordered_json;
  // What is dropped can be long, so it is never held.
  const auto is_wanted = [&](int depth, Parsed::parse_event_t event, const Parsed& name) {
    return depth != 1 || event != Parsed::parse_event_t::key ||
           reaches(keys, name.get<std::string>());
  };
  const Parsed whole = Parsed::parse(json, is_wanted);
  Parsed kept = Parsed::object();
  for (const std::string& key : keys) copy_key(whole, key, kept);
  return kept.dump();
}

}  // namespace gamesum::cli
