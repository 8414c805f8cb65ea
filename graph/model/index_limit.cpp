#include "graph/model/index_limit.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/units.hpp"
#include "gamesum/error.hpp"

namespace gamesum {
namespace {

[[noreturn]] void throw_too_many(std::string_view what, std::string_view count,
                                 std::uint64_t most) {
  throw TooLarge(fmt::format("{} has {} positions; a 64-bit index holds {}{}", what, count,
                             with_commas(most), most == most_in_term ? " in one term" : ""));
}

}  // namespace

std::uint64_t count_positions(std::string_view what, std::span<const std::uint64_t> sizes,
                              std::uint64_t most) {
  __uint128_t count = 1;
  double log_positions = 0;
  for (const std::uint64_t size : sizes) {
    count *= size;
    log_positions += std::log10(static_cast<double>(size));
  }
  refuse_far_too_many(what, log_positions, false, most);
  if (count > most) throw_too_many(what, with_commas(count), most);
  return static_cast<std::uint64_t>(count);
}

void refuse_far_too_many(std::string_view what, double log_positions, bool is_lower_bound,
                         std::uint64_t most) {
  constexpr double close = 1.5;  // so a term that passes can still count its own positions
  if (log_positions <= std::log10(close * static_cast<double>(most))) return;
  const double exponent = std::floor(log_positions + 1e-9);
  throw_too_many(what,
                 fmt::format("{} {:.2f}e{}", is_lower_bound ? "at least" : "about",
                             std::pow(10, log_positions - exponent), exponent),
                 most);
}

}  // namespace gamesum
