#include "cli/format/coordinates.hpp"

#include <fmt/format.h>

namespace gamesum::cli {

Json coordinates_json(std::span<const Coordinate> position) {
  Json json = Json::array();
  for (const Coordinate& x : position) std::visit([&](const auto& value) { json.push(value); }, x);
  return json;
}

std::string coordinates_text(std::span<const Coordinate> position) {
  std::string text;
  for (const Coordinate& x : position) {
    std::visit([&](const auto& value) { text += fmt::format(", {}", value); }, x);
  }
  return fmt::format("({})", text.substr(2));
}

}  // namespace gamesum::cli
