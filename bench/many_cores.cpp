// Usage: many_cores GAME...
// Simulates a solve on up to 64 cores. For each number of them, it times on one thread the tasks
// that a run would execute, and then replays them through the engine's own wavefront. Cores that
// share no cache or memory bus would take that long.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "graph/notation/notation.hpp"
#include "solver/results/count.hpp"
#include "solver/sliced/run/wavefront.hpp"
#include "solver/solve.hpp"

namespace gamesum::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Task = sliced::Wavefront::Task;

struct TaskTimer final : Consumer {
  void take(const Slab& slab) override {
    const Clock::time_point started = std::exchange(last, Clock::now());
    const std::chrono::duration<double> taken = last - started;
    seconds[slab.number] = std::min(seconds[slab.number], taken.count());
  }
  std::vector<double> seconds;  // by slab: the least of several runs
  Clock::time_point last;
};

double replay(const sliced::Schedule& schedule, std::span<const double> seconds, unsigned cores) {
  sliced::Wavefront wavefront(schedule, 0, schedule.steps(),
                              {[](std::uint64_t) { return true; }, [](std::uint64_t) {}});
  std::deque<Task*> ready;
  std::multimap<double, Task*> running;  // by the time at which each ends
  const auto start = [&](Task& task) { ready.push_back(&task); };
  double now = 0;
  for (wavefront.begin(start); !ready.empty() || !running.empty();) {
    for (; !ready.empty() && running.size() < cores; ready.pop_front()) {
      running.emplace(now + seconds[ready.front()->slab], ready.front());
    }
    const auto first = running.extract(running.begin());
    now = first.key();
    wavefront.finish(*first.mapped(), start);
  }
  return now;
}

void simulate(const Product& game, unsigned cores) {
  const Forecast planned = forecast(game, EngineId::sliced, {.threads = cores});
  if (!planned.plan) throw BadInput("this game is not labelled by a sweep");
  CountConsumer count;
  TaskTimer timer;
  timer.seconds.assign(planned.layout.slab_count(), std::numeric_limits<double>::infinity());
  for (int run = 0; run < 3; ++run) {
    timer.last = Clock::now();
    solve(game, planned, {.threads = 1}, std::array<Consumer*, 2>{&count, &timer});
  }
  const sliced::Schedule schedule(*planned.plan, planned.slope);
  fmt::print("\"{}\",{},{:.1f},{:.4f},{:.4f}\n", game.notation(), cores, schedule.parallelism(),
             std::reduce(timer.seconds.begin(), timer.seconds.end()),
             replay(schedule, timer.seconds, cores));
}

}  // namespace
}  // namespace gamesum::bench

int main(int argc, char** argv) {
  fmt::print("game,cores,parallelism,work_seconds,simulated_seconds\n");
  for (const char* notation : std::span(argv + 1, argv + argc)) {
    const gamesum::Product game = gamesum::parse_game(notation);
    for (unsigned cores = 1; cores <= 64; cores *= 2) gamesum::bench::simulate(game, cores);
  }
}
