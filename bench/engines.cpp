// Whole solves, in positions a second. Cases are named ENGINE/GAME/threads:N.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>

#include "bench/byte_sieve.hpp"
#include "bench/games.hpp"
#include "lab/scaling/smaller_game.hpp"
#include "solver/results/count.hpp"
#include "solver/solve.hpp"

namespace gamesum::bench {
namespace {

constexpr std::uint64_t whole_game = ~std::uint64_t{0};

std::uint64_t count_p_positions(const Product& game, EngineId engine, const Resources& resources) {
  CountConsumer count;
  solve(game, forecast(game, engine, resources), resources, std::array<Consumer*, 1>{&count});
  return count.p_positions();
}

void report_rate(benchmark::State& state, std::uint64_t positions) {
  state.counters["positions"] = {static_cast<double>(positions),
                                 benchmark::Counter::kIsIterationInvariantRate};
}

// Building the game is timed too: for rules in Lua it is nearly all of the work.
void time_engine(benchmark::State& state, const NamedGame& named, EngineId engine,
                 std::uint64_t most_positions) {
  const Resources resources{.threads = static_cast<unsigned>(state.range(0))};
  std::uint64_t positions = 0;
  while (state.KeepRunning()) {
    const Product game = scaling::smaller_game(named.build(), most_positions);
    benchmark::DoNotOptimize(count_p_positions(game, engine, resources));
    positions = game.size();
  }
  report_rate(state, positions);
}

void time_byte_sieve(benchmark::State& state, const NamedGame& named) {
  const Product game = named.build();
  Pages pages(ceil_div(game.size(), sizeof(Word)));
  std::uint64_t p_positions = 0;
  while (state.KeepRunning()) {
    state.PauseTiming();
    std::ranges::fill(pages.words(), 0);
    state.ResumeTiming();
    p_positions = sieve_bytes(game, {reinterpret_cast<char*>(pages.words().data()), game.size()});
  }
  report_rate(state, game.size());
  if (p_positions != count_p_positions(game, EngineId::sliced, {})) {
    state.SkipWithError("the sieve and the sliced engine count differently");
  }
}

void add_engine(const NamedGame& named, EngineId engine, std::uint64_t most_positions) {
  const std::string name = std::string(name_of(engine)) + '/' + named.name;
  auto* added =
      benchmark::RegisterBenchmark(name.c_str(), time_engine, named, engine, most_positions);
  added->ArgName("threads")->Arg(1)->UseRealTime()->Unit(benchmark::kMillisecond);
  const unsigned cores = Resources{}.thread_count();
  if (engine != EngineId::reference && cores > 1) added->Arg(cores);
}

bool add_cases() {
  constexpr std::uint64_t positions_for_slow_engines = 10'000'000;
  for (const NamedGame& named : sums()) {
    add_engine(named, EngineId::sliced, whole_game);
    add_engine(named, EngineId::levels, positions_for_slow_engines);
    add_engine(named, EngineId::reference, positions_for_slow_engines);
    benchmark::RegisterBenchmark(("byte_sieve/" + named.name).c_str(), time_byte_sieve, named)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
  for (const NamedGame& named : studied_games()) add_engine(named, EngineId::sliced, whole_game);
  return true;
}

[[maybe_unused]] const bool cases_added = add_cases();

}  // namespace
}  // namespace gamesum::bench
