// A drawing, before it is written as PNG or SVG.
#pragma once

#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

namespace gamesum::plot {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend auto operator<=>(const Colour&, const Colour&) = default;
};

// `share` of the way from one colour to the other.
[[nodiscard]] inline Colour mixed(Colour from, Colour to, double share) {
  const auto mix = [share](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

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

// The bytes of a file.
[[nodiscard]] std::string png_of(const Picture& picture);
[[nodiscard]] std::string svg_of(const Picture& picture);

}  // namespace gamesum::plot
