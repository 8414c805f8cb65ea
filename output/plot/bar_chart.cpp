#include "output/plot/bar_chart.hpp"

#include <algorithm>

namespace gamesum::plot {

Picture bar_chart(const std::string& title, const std::string& subtitle,
                  std::span<const BarGroup> groups) {
  constexpr int margin = 20;
  constexpr int bars_left = 230;
  constexpr int longest_bar = 380;
  constexpr int line = 20;
  constexpr Colour blue{100, 160, 215};

  Picture picture;
  const auto write = [&](int x, int baseline, const std::string& text, int size, Anchor anchor,
                         Colour colour) {
    picture.labels.push_back({x, baseline, text, size, anchor, colour});
    if (anchor != Anchor::start) return;
    picture.width = std::max(picture.width, x + text_width(text, size) + margin);
  };
  write(margin, 32, title, 16, Anchor::start, ink);
  write(margin, 52, subtitle, 12, Anchor::start, faint_ink);
  int y = 60;
  for (const BarGroup& group : groups) {
    y += 2 * line;
    write(margin, y - 10, group.title, 14, Anchor::start, ink);
    const double most = std::ranges::max(group.bars, {}, &Bar::most).most;
    const auto length = [&](double value) {
      return std::max(1, static_cast<int>(value / most * longest_bar));
    };
    for (const Bar& bar : group.bars) {
      write(bars_left - 8, y + 12, bar.label, 12, Anchor::end, faint_ink);
      picture.rectangles.push_back({bars_left, y, length(bar.value), line - 4, blue});
      picture.rectangles.push_back(
          {bars_left + length(bar.least), y + 7, length(bar.most - bar.least), 2, ink});
      write(bars_left + length(bar.most) + 8, y + 12, bar.value_text, 12, Anchor::start, ink);
      y += line;
    }
  }
  picture.height = y + margin;
  return picture;
}

}  // namespace gamesum::plot
