#include "cli/framework/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text/spelling.hpp"
#include "gamesum/error.hpp"
#include "graph/model/component.hpp"

namespace gamesum::cli {
namespace {

// 1 for "", 1024 for "k" and "kib", 1000 for "kb"; 0 for what is no unit.
double bytes_per_unit(const std::string& unit) {
  if (unit.empty() || unit == "b") return 1;
  const std::size_t prefix = std::string_view("kmgtp").find(unit[0]);
  const std::string rest = unit.substr(1);
  if (prefix == std::string_view::npos || (!rest.empty() && rest != "b" && rest != "ib")) return 0;
  return std::pow(rest == "b" ? 1000.0 : 1024.0, static_cast<double>(prefix + 1));
}

}  // namespace

void Arguments::inherit(std::string_view flag, const Arguments& outer) {
  if (const auto found = outer.flags_.find(flag); found != outer.flags_.end())
    flags_.insert(*found);
}

std::span<const std::string> Arguments::values(std::string_view flag) const {
  const auto found = flags_.find(flag);
  if (found == flags_.end()) return {};
  return found->second;
}

std::optional<std::string> Arguments::value(std::string_view flag) const {
  if (!has(flag)) return std::nullopt;
  return values(flag).back();
}

std::optional<std::uint64_t> Arguments::number(std::string_view flag, std::uint64_t least,
                                               std::uint64_t most) const {
  const auto text = value(flag);
  if (!text) return std::nullopt;
  const auto parsed = parse_coordinate(*text);
  if (parsed && least <= *parsed && *parsed <= most) return parsed;
  const bool is_bounded = most != std::numeric_limits<std::uint64_t>::max();
  throw BadInput(fmt::format("{} takes a whole number from {}{}, not '{}'", flag, least,
                             is_bounded ? fmt::format(" to {}", most) : "", *text));
}

std::optional<double> Arguments::real(std::string_view flag) const {
  const auto text = value(flag);
  if (!text) return std::nullopt;
  double parsed = 0;
  const char* end = text->data() + text->size();
  if (std::from_chars(text->data(), end, parsed).ptr == end && std::isfinite(parsed) &&
      parsed > 0) {
    return parsed;
  }
  throw BadInput(fmt::format("{} takes a positive number, not '{}'", flag, *text));
}

std::optional<std::uint64_t> Arguments::bytes(std::string_view flag) const {
  const auto text = value(flag);
  if (!text) return std::nullopt;
  double count = 0;
  const char* end = text->data() + text->size();
  const char* unit = std::from_chars(text->data(), end, count, std::chars_format::fixed).ptr;
  const double size = count * bytes_per_unit(folded_name(unit));
  if (!std::isfinite(size) || size < 1) {
    throw BadInput(fmt::format("{} takes a size such as 500M or 2G, not '{}'", flag, *text));
  }
  return static_cast<std::uint64_t>(std::min(size, 0x1p63));
}

}  // namespace gamesum::cli
