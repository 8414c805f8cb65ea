// Engines count their work in cycles. Machines differ severalfold in what such a cycle takes, so
// one small fixed game is timed against its own forecast.
#include "solver/estimate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/stopwatch.hpp"
#include "graph/model/box.hpp"
#include "solver/solve.hpp"

namespace gamesum {
namespace {

double time_a_cycle() {
  const Term heap{"", std::make_shared<const Box>(BoxRule{.sizes = {200}, .moves = {1, 3, 4}})};
  const Product game({heap, heap, heap});
  const Resources alone{.threads = 1};
  const Forecast plan = forecast(game, EngineId::sliced, alone);
  double least = std::numeric_limits<double>::max();
  for (int trial = 0; trial < 3; ++trial) {
    const Stopwatch stopwatch;
    solve(game, plan, alone, {});
    least = std::min(least, stopwatch.seconds());
  }
  // Large games leave the cache, and feed consumers. The figure is fitted to bench/survey.
  constexpr double slowdown_at_scale = 1.7;
  return slowdown_at_scale * least / plan.cycles;
}

}  // namespace

double estimated_seconds(const Product& game, const Forecast& forecast,
                         const Resources& resources) {
  constexpr double cycles_to_start = 5e5;  // waking threads, and touching memory
  static const double seconds_per_cycle = time_a_cycle();
  const double busy_threads = std::min<double>(
      resources.thread_count(), forecast.engine->parallelism(game, forecast, resources));
  return (cycles_to_start + forecast.cycles / busy_threads) * seconds_per_cycle;
}

void warn_if_slow(const Product& game, const Forecast& forecast, const Resources& resources) {
  if (forecast.warning.empty()) return;
  resources.notify(fmt::format("{}; expect about {:.0f} s", forecast.warning,
                               std::max(estimated_seconds(game, forecast, resources), 1.0)));
}

}  // namespace gamesum
