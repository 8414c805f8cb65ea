#include "solver/sliced/plan/windows.hpp"

#include <algorithm>

namespace gamesum::sliced {
namespace {

// Both in taps.
constexpr std::size_t cost_of_expiry = 8;
constexpr std::size_t cost_of_level = windows_per_window + 5;

std::size_t first_run(TakeList takes) {
  std::size_t length = 1;
  while (length < takes.size() && takes[length] == takes[length - 1] + 1) ++length;
  return length;
}

}  // namespace

void for_each_run(TakeList takes, FunctionRef<void(TakeList)> visit) {
  while (!takes.empty()) {
    const std::size_t length = first_run(takes);
    visit(takes.first(length));
    takes = takes.subspan(length);
  }
}

std::size_t leading_run(TakeList takes) {
  const std::size_t length = !takes.empty() && takes[0] == 1 ? first_run(takes) : 0;
  return length > cost_of_expiry ? length : 0;
}

unsigned window_levels(TakeList takes) {
  std::size_t before = takes.size();
  for (unsigned levels = 0;; ++levels) {
    std::size_t taps = 0;
    for_each_window(takes, levels + 1, [&](unsigned, std::int64_t) { ++taps; });
    if (taps + cost_of_level >= before) return levels;
    before = taps;
  }
}

void for_each_window(TakeList takes, unsigned levels,
                     FunctionRef<void(unsigned, std::int64_t)> visit) {
  for_each_run(takes, [&](TakeList run) {
    unsigned level = levels;
    while (window_width(level) > std::ssize(run)) --level;
    const std::int64_t last = run.back() + 1 - window_width(level);
    for (std::int64_t take = run[0]; take < last; take += window_width(level)) visit(level, take);
    visit(level, last);
  });
}

}  // namespace gamesum::sliced
