#include "lab/scaling/timing.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <fstream>

#include "base/memory/free_memory.hpp"
#include "solver/results/count.hpp"
#include "solver/sliced/plan/plan.hpp"

namespace gamesum::scaling {
namespace {

// A sum of hashes of the P-positions, since slabs come in any order and in any layout.
class FingerprintConsumer final : public Consumer {
 public:
  void take(const Slab& slab) override {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    std::uint64_t sum = 0;
    slab.layout.for_each_run(slab.number, [&](const Layout::Run& run) {
      for_each_set_bit(slab.words, run.first_bit, run.length, [&](std::uint64_t x) {
        const std::uint64_t scattered = (index_of(run.first) + x * run.stride + 1) * odd;
        sum += scattered ^ scattered >> 29;
      });
    });
    sum_ += sum;
  }
  [[nodiscard]] std::uint64_t sum() const { return sum_; }

 private:
  std::atomic<std::uint64_t> sum_ = 0;
};

// Linux then measures the peak of resident memory anew.
void forget_peak_memory() { std::ofstream("/proc/self/clear_refs") << "5"; }

double state_bytes(const Product& game, const Forecast& plan) {
  if (!plan.plan) return 2 * BitTable::bytes_for(game.size());
  double words = 0;
  for (std::size_t region = 0; region < plan.plan->regions.size(); ++region) {
    words += static_cast<double>(plan.plan->regions[region].words);
  }
  return 2 * words * sizeof(Word) * static_cast<double>(plan.layout.slab_count());
}

}  // namespace

double seconds_of(FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

Timing time_solves(const Product& game, EngineId engine, const Resources& resources,
                   unsigned repeats) {
  forget_peak_memory();
  const Forecast plan = forecast(game, engine, resources);
  FingerprintConsumer fingerprint;
  solve(game, plan, resources, std::array<Consumer*, 1>{&fingerprint});

  std::vector<double> seconds(repeats);
  for (double& taken : seconds) {
    taken = seconds_of([&] {
      CountConsumer count;
      solve(game, forecast(game, engine, resources), resources, std::array<Consumer*, 1>{&count});
    });
  }
  std::ranges::sort(seconds);
  return {.engine = plan.id,
          .threads = plan.id == EngineId::reference ? 1 : resources.thread_count(),
          .positions = game.size(),
          .median_seconds = (seconds[repeats / 2] + seconds[(repeats - 1) / 2]) / 2,
          .least_seconds = seconds.front(),
          .most_seconds = seconds.back(),
          .peak_bytes = peak_memory(),
          .state_bytes = state_bytes(game, plan),
          .fingerprint = fingerprint.sum()};
}

}  // namespace gamesum::scaling
