#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/bits.hpp"
#include "output/plot/picture.hpp"

namespace gamesum::plot {

// The integers least, least + 1, ... along one side of a chart, `per_cell` of them to a cell.
struct Scale {
  std::string label;
  std::int64_t least = 0;
  std::uint64_t count = 1;
  std::uint64_t per_cell = 1;
  std::function<std::string(std::uint64_t)> name;  // of the nth, if they are shown by name

  [[nodiscard]] std::uint64_t cells() const { return ceil_div(count, per_cell); }
};

struct Legend {
  std::vector<std::pair<Colour, std::string>> swatches;
  std::vector<Colour> ramp;  // if not empty, a bar from `low` to `high` follows the swatches
  std::string ramp_label;
  std::string low;
  std::string high;
};

// A grid of coloured cells between two axes.
struct Chart {
  std::string title;
  std::string subtitle;
  Scale x;
  Scale y;
  std::vector<std::optional<Colour>> cells;  // row by row, from the bottom
  bool is_sequence = false;                  // the cells are then dots on a wide page
  Legend legend;
};

[[nodiscard]] Picture draw(const Chart& chart);

}  // namespace gamesum::plot
