// A small font of pen strokes, so that a PNG needs no font file and is the same everywhere.
#pragma once

#include <string_view>
#include <vector>

namespace gamesum::plot {

struct PenPoint {
  double x = 0;
  double y = 0;  // down from the baseline
};

struct PenStroke {
  PenPoint from;
  PenPoint to;
};

struct Lettering {
  std::vector<PenStroke> strokes;
  double width = 0;
};

// A character outside ASCII is drawn as a box.
[[nodiscard]] Lettering lettering_of(std::string_view text, double size);

}  // namespace gamesum::plot
