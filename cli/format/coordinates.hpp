// A position given by its coordinates, where there is no Product to give it an index.
#pragma once

#include <span>
#include <string>

#include "cli/format/json.hpp"
#include "graph/model/coordinates.hpp"

namespace gamesum::cli {

[[nodiscard]] Json coordinates_json(std::span<const Coordinate> position);
[[nodiscard]] std::string coordinates_text(std::span<const Coordinate> position);

}  // namespace gamesum::cli
