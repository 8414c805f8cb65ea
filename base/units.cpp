#include "base/units.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace gamesum {

std::string with_commas(__uint128_t count) {
  std::string text = fmt::to_string(count);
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

std::string bytes_text(double bytes, double other) {
  if (bytes == other || bytes_text(bytes) != bytes_text(other)) return bytes_text(bytes);
  return with_commas(static_cast<__uint128_t>(std::ceil(bytes))) + " bytes";
}

}  // namespace gamesum
