#include "base/units.hpp"

#include <fmt/format.h>

#include <array>

namespace gamesum {

std::string with_commas(std::uint64_t count) {
  std::string text = std::to_string(count);
  for (std::size_t digits = text.size(); digits > 3; digits -= 3) text.insert(digits - 3, ",");
  return text;
}

std::string bytes_text(double bytes) {
  if (bytes == 1) return "1 byte";
  constexpr std::array units{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.3g} {}", bytes, units[unit]);
}

}  // namespace gamesum
