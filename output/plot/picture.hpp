// A drawing, before it is written as PNG, SVG or PDF.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "output/plot/colour.hpp"

namespace gamesum::plot {

// In pixels, from the top left corner.
struct Rectangle {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  Colour colour;
};

enum class Anchor : std::uint8_t { start, middle, end };

struct Label {
  int x = 0;
  int baseline = 0;
  std::string text;
  int size = 0;  // of the font, in pixels
  Anchor anchor = Anchor::start;
  Colour colour;
};

// Rectangles are painted in order on white, and then the labels.
struct Picture {
  int width = 0;
  int height = 0;
  std::vector<Rectangle> rectangles;
  std::vector<Label> labels;
};

enum class Format : std::uint8_t { png, svg, pdf };

// Throws if Cairo is missing. Call it before long work whose picture would then be lost.
void load_cairo();

[[nodiscard]] int text_width(const std::string& text, int size);

// A pixel is a point in PDF.
[[nodiscard]] std::string bytes_of(const Picture& picture, Format format);

}  // namespace gamesum::plot
