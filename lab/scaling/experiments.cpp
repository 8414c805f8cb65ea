#include "lab/scaling/experiments.hpp"

#include <algorithm>
#include <set>

#include "lab/scaling/smaller_game.hpp"
#include "solver/reference/reference.hpp"

namespace gamesum::scaling {
namespace {

struct Trial {
  Product game;
  EngineId engine;
  unsigned threads;
};

// 1, 2, 4, ... and last `most`.
std::vector<unsigned> thread_counts(unsigned most) {
  std::vector<unsigned> counts;
  for (unsigned threads = 1; threads < most; threads *= 2) counts.push_back(threads);
  counts.push_back(most);
  return counts;
}

Product game_for_reference(const Product& game, double seconds, const Resources& resources) {
  for (std::uint64_t positions = 1000;; positions *= 2) {
    Product smaller = smaller_game(game, positions);
    const double taken = seconds_of([&] { (void)label_by_definition(smaller, resources); });
    if (positions >= game.size() || 2 * taken > seconds) return smaller;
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
    trials.push_back({game, method.engine, most});
    return trials;
  }
  for (const unsigned threads : thread_counts(most)) {
    const bool is_whole = experiment == Experiment::strong || threads == most;
    trials.push_back({is_whole ? game : smaller_game(game, game.size() / most * threads),
                      method.engine, threads});
  }
  return trials;
}

}  // namespace

std::string_view name_of(Experiment experiment) {
  constexpr std::array<std::string_view, 4> names{"strong", "weak", "size", "engines"};
  return names.at(static_cast<std::size_t>(experiment));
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
    const Timing timing = time_solves(trial.game, trial.engine, own, method.repeats);
    const Timing first = measurements.empty() ? timing : measurements[0].timing;
    const double speedup = timing.positions_per_second() / first.positions_per_second();
    measurements.push_back(
        {timing, speedup, speedup * first.threads / timing.threads,
         timing.positions != first.positions || timing.fingerprint == first.fingerprint});
    share_done += 1 / static_cast<double>(trials.size());
  }
  return measurements;
}

}  // namespace gamesum::scaling
