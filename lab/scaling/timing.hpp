#pragma once

#include <cstdint>

#include "solver/solve.hpp"

namespace gamesum::scaling {

[[nodiscard]] double seconds_of(FunctionRef<void()> work);

// Repeated solves of one game, each from planning to the count of its P-positions.
struct Timing {
  EngineId engine = EngineId::automatic;
  unsigned threads = 1;
  std::uint64_t positions = 0;
  double median_seconds = 0;
  double least_seconds = 0;
  double most_seconds = 0;
  std::uint64_t peak_bytes = 0;   // resident, of the whole process
  double state_bytes = 0;         // what the engine keeps for later, written once and read once
  std::uint64_t fingerprint = 0;  // of the whole table, and the same from any engine

  [[nodiscard]] double positions_per_second() const {
    return static_cast<double>(positions) / median_seconds;
  }
};

// One more solve comes first, untimed: it warms the machine up and takes the fingerprint.
[[nodiscard]] Timing time_solves(const Product& game, EngineId engine, const Resources& resources,
                                 unsigned repeats);

}  // namespace gamesum::scaling
