#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "solver/solve.hpp"

namespace gamesum::scaling {

enum class Experiment : std::uint8_t {
  strong,   // one game, more and more threads
  weak,     // the game grows with the threads
  size,     // all threads, from a million positions up
  engines,  // each engine against the reference, on a game small enough for that
};

inline constexpr std::array all_experiments{Experiment::strong, Experiment::weak, Experiment::size,
                                            Experiment::engines};

[[nodiscard]] std::string_view name_of(Experiment experiment);

struct Method {
  EngineId engine = EngineId::automatic;  // for all but `engines`
  unsigned repeats = 5;
  double reference_seconds = 0.25;  // about how long the reference may take for one solve
};

// Repeated solves of one game, each from planning to the count of its P-positions.
struct Measurement {
  EngineId engine = EngineId::automatic;
  unsigned threads = 1;
  std::uint64_t positions = 0;
  double median_seconds = 0;
  double least_seconds = 0;
  double most_seconds = 0;
  std::uint64_t peak_bytes = 0;   // resident, of the whole process
  double state_bytes = 0;         // what the engine keeps for later, written once and read once
  std::uint64_t fingerprint = 0;  // of the whole table, and the same from any engine

  // Against the first measurement of its experiment.
  double speedup = 1;
  double efficiency = 1;  // the speed-up, per thread more
  bool agrees = true;     // if that labelled the same game

  [[nodiscard]] double positions_per_second() const {
    return static_cast<double>(positions) / median_seconds;
  }
};

// One more solve comes first, untimed: it warms the machine up and takes the fingerprint.
[[nodiscard]] Measurement time_solves(const Product& game, EngineId engine,
                                      const Resources& resources, unsigned repeats);

// Uses up to `resources.thread_count()` threads.
[[nodiscard]] std::vector<Measurement> run_experiment(Experiment experiment, const Product& game,
                                                      const Method& method,
                                                      const Resources& resources);

}  // namespace gamesum::scaling
