#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "lab/scaling/timing.hpp"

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

struct Measurement {
  Timing timing;
  double speedup = 1;     // its rate over that of the experiment's first measurement
  double efficiency = 1;  // that, per thread more
  bool agrees = true;     // with the first, if that labelled the same game
};

// Uses up to `resources.thread_count()` threads.
[[nodiscard]] std::vector<Measurement> run_experiment(Experiment experiment, const Product& game,
                                                      const Method& method,
                                                      const Resources& resources);

}  // namespace gamesum::scaling
