// Rectangles fall on whole pixels. Letters are smoothed: a pixel takes as much ink as its centre
// is near the pen's path.
#include <png.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "gamesum/error.hpp"
#include "output/plot/font.hpp"
#include "output/plot/picture.hpp"

namespace gamesum::plot {
namespace {

static_assert(sizeof(Colour) == 3, "libpng reads a row of colours as RGB bytes");

using InkByPixel = std::map<std::pair<int, int>, double>;

double distance_to(const PenStroke& stroke, PenPoint point) {
  const double dx = stroke.to.x - stroke.from.x;
  const double dy = stroke.to.y - stroke.from.y;
  const double x = point.x - stroke.from.x;
  const double y = point.y - stroke.from.y;
  const double along = std::clamp((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0.0, 1.0);
  return std::hypot(x - along * dx, y - along * dy);
}

InkByPixel ink_of(const Lettering& lettering, double pen_radius) {
  InkByPixel covers;
  const int reach = static_cast<int>(pen_radius) + 2;
  for (const PenStroke& stroke : lettering.strokes) {
    const auto [left, right] = std::minmax(stroke.from.x, stroke.to.x);
    const auto [top, bottom] = std::minmax(stroke.from.y, stroke.to.y);
    for (int y = static_cast<int>(top) - reach; y <= bottom + reach; ++y) {
      for (int x = static_cast<int>(left) - reach; x <= right + reach; ++x) {
        const double cover = pen_radius + 0.5 - distance_to(stroke, {1.0 * x, 1.0 * y});
        if (cover > 0) covers[{x, y}] = std::clamp(cover, covers[{x, y}], 1.0);
      }
    }
  }
  return covers;
}

class Raster {
 public:
  Raster(int width, int height)
      : width_(width),
        height_(height),
        pixels_(static_cast<std::size_t>(width) * height, {255, 255, 255}) {}

  void paint(const Rectangle& area) {
    for (int y = area.y; y < area.y + area.height; ++y) {
      for (int x = area.x; x < area.x + area.width; ++x) blend(x, y, area.colour, 1);
    }
  }

  void paint(const Label& label) {
    const Lettering lettering = lettering_of(label.text, label.size);
    const int left =
        label.x - static_cast<int>(lettering.width * static_cast<int>(label.anchor) / 2);
    for (const auto& [pixel, cover] : ink_of(lettering, label.size / 24.0)) {
      blend(left + pixel.first, label.baseline - 1 + pixel.second, label.colour, cover);
    }
  }

  [[nodiscard]] std::string encoded() const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width_;
    image.height = height_;
    image.format = PNG_FORMAT_RGB;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels_.data(), 0, nullptr) ==
        0) {
      throw Error(std::string("cannot encode the picture: ") + image.message);
    }
    bytes.resize(size);
    return bytes;
  }

 private:
  void blend(int x, int y, Colour colour, double cover) {
    if (x < 0 || x >= width_ || y < 0 || y >= height_) return;
    Colour& pixel = pixels_[static_cast<std::size_t>(y) * width_ + x];
    pixel = mixed(pixel, colour, cover);
  }

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace

std::string png_of(const Picture& picture) {
  Raster raster(picture.width, picture.height);
  for (const Rectangle& rectangle : picture.rectangles) raster.paint(rectangle);
  for (const Label& label : picture.labels) raster.paint(label);
  return raster.encoded();
}

}  // namespace gamesum::plot
