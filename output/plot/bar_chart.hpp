#pragma once

#include <span>
#include <string>
#include <vector>

#include "output/plot/picture.hpp"

namespace gamesum::plot {

struct Bar {
  std::string label;
  std::string value_text;
  double value = 0;
  double least = 0;  // the ends of its whisker
  double most = 0;
};

struct BarGroup {
  std::string title;
  std::vector<Bar> bars;
};

// Horizontal bars from 0, each group on a scale of its own.
[[nodiscard]] Picture bar_chart(const std::string& title, const std::string& subtitle,
                                std::span<const BarGroup> groups);

}  // namespace gamesum::plot
