#pragma once

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <string>

namespace gamesum::plot {

struct Colour {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  [[nodiscard]] std::string hex() const {
    return fmt::format("#{:02x}{:02x}{:02x}", red, green, blue);
  }

  friend auto operator<=>(const Colour&, const Colour&) = default;
};

inline constexpr Colour white{255, 255, 255};
inline constexpr Colour ink{34, 38, 46};
inline constexpr Colour faint_ink{96, 104, 116};
// P in every picture, and nothing else.
inline constexpr Colour p_colour{214, 56, 48};

// `share` of the way from one colour to the other.
[[nodiscard]] inline Colour mixed(Colour from, Colour to, double share) {
  const auto mix = [share](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

}  // namespace gamesum::plot
