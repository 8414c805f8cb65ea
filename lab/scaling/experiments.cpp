#include "lab/scaling/experiments.hpp"

#include <algorithm>
#include <atomic>
#include <fstream>
#include <set>

#include "base/memory/free_memory.hpp"
#include "base/stopwatch.hpp"
#include "lab/scaling/smaller_game.hpp"
#include "solver/reference/reference.hpp"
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

struct Trial {
  Product game;
  EngineId engine;
  unsigned threads;
};

Product game_for_reference(const Product& game, double seconds, const Resources& resources) {
  for (std::uint64_t positions = 1000;; positions *= 2) {
    Product smaller = smaller_game(game, positions);
    const Stopwatch stopwatch;
    (void)label_by_definition(smaller, resources);
    if (positions >= game.size() || 2 * stopwatch.seconds() > seconds) return smaller;
  }
}

std::vector<Trial> engine_trials(const Product& game, const Method& method,
                                 const Resources& resources) {
  const Product small = game_for_reference(game, method.reference_seconds, resources);
  std::vector<Trial> trials{{small, EngineId::reference, 1}};
  const EngineId chosen = forecast(small, EngineId::automatic, resources).id;
  for (const EngineId engine : std::set{EngineId::levels, chosen}) {
    trials.push_back({small, engine, 1});
    if (resources.thread_count() > 1) trials.push_back({small, engine, resources.thread_count()});
  }
  return trials;
}

std::vector<Trial> trials_of(Experiment experiment, const Product& game, const Method& method,
                             const Resources& resources) {
  if (experiment == Experiment::engines) return engine_trials(game, method, resources);
  const unsigned most = resources.thread_count();
  std::vector<Trial> trials;
  if (experiment == Experiment::size) {
    for (std::uint64_t positions = 1'000'000; positions <= game.size() / 2; positions *= 10) {
      trials.push_back({smaller_game(game, positions), method.engine, most});
      if (positions > game.size() / 10) break;
    }
  } else {
    for (unsigned threads = 1; threads < most; threads *= 2) {
      const std::uint64_t positions =
          experiment == Experiment::weak ? game.size() / most * threads : game.size();
      trials.push_back({smaller_game(game, positions), method.engine, threads});
    }
  }
  trials.push_back({game, method.engine, most});
  return trials;
}

}  // namespace

std::string_view name_of(Experiment experiment) {
  constexpr std::array<std::string_view, 4> names{"strong", "weak", "size", "engines"};
  return names.at(static_cast<std::size_t>(experiment));
}

Measurement time_solves(const Product& game, EngineId engine, const Resources& resources,
                        unsigned repeats) {
  forget_peak_memory();
  const Forecast plan = forecast(game, engine, resources);
  FingerprintConsumer fingerprint;
  solve(game, plan, resources, std::array<Consumer*, 1>{&fingerprint});

  std::vector<double> seconds(repeats);
  for (double& taken : seconds) {
    const Stopwatch stopwatch;
    CountConsumer count;
    solve(game, forecast(game, engine, resources), resources, std::array<Consumer*, 1>{&count});
    taken = stopwatch.seconds();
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

std::vector<Measurement> run_experiment(Experiment experiment, const Product& game,
                                        const Method& method, const Resources& resources) {
  // A solve's own progress would start again with every repeat, so trials are counted instead.
  double share_done = 0;
  Resources own = resources;
  own.progress = [&](double) { return !resources.progress || resources.progress(share_done); };

  const std::vector<Trial> trials = trials_of(experiment, game, method, own);
  std::vector<Measurement> measurements;
  for (const Trial& trial : trials) {
    own.threads = trial.threads;
    Measurement& last =
        measurements.emplace_back(time_solves(trial.game, trial.engine, own, method.repeats));
    const Measurement& first = measurements[0];
    last.speedup = last.positions_per_second() / first.positions_per_second();
    last.efficiency = last.speedup * first.threads / last.threads;
    last.agrees = last.positions != first.positions || last.fingerprint == first.fingerprint;
    share_done += 1 / static_cast<double>(trials.size());
  }
  return measurements;
}

}  // namespace gamesum::scaling
