#pragma once

#include <vector>

#include "solver/sliced/plan/profile.hpp"
#include "solver/sliced/plan/shape.hpp"

namespace gamesum::sliced {

struct SlabFigures;

inline constexpr double core_cache_bytes = 1e6;
inline constexpr std::uint64_t most_kept_programs = 16;

// What a shape is expected to cost. Cycles are for the whole game, on one AVX-512 core.
struct Estimate {
  double import_cycles = 0;   // reading and keeping halos
  double gather_cycles = 0;   // moves between the rows of a slab
  double resolve_cycles = 0;  // moves within a row
  double other_cycles = 0;    // compiling programs, starting slabs, touching memory
  double parallelism = 1;     // slabs per step
  double cache_bytes = 0;     // a slab's planes and program
  double program_bytes = 0;
  double column_bytes = 0;
  double matrix_bytes = 0;
  double tap_bytes = 0;
  double halo_bytes = 0;

  [[nodiscard]] double cycles() const {
    return import_cycles + gather_cycles + resolve_cycles + other_cycles;
  }
};

// A rough model, fitted to the benchmarks. It only picks a shape: no label and no stored byte
// depends on it.
class CostModel {
 public:
  explicit CostModel(const Product& game);

  [[nodiscard]] Estimate estimate(const Shape& shape) const;

  // What the planner minimises: the cycles, made worse by idle cores and by too much memory.
  [[nodiscard]] double score(const Estimate& estimate, unsigned cores) const;

  // Whether a shape for so many cores may be worth looking for, given one with this parallelism.
  [[nodiscard]] bool could_gain(double parallelism, unsigned cores) const;

  [[nodiscard]] const Product& game() const { return game_; }

  [[nodiscard]] const AxisProfile& profile(std::size_t axis) const { return profiles_[axis]; }

 private:
  [[nodiscard]] const AxisProfile& tapped(const Shape& shape, std::size_t axis) const;
  void add_outer_axis(const Shape& shape, std::size_t d, SlabFigures& slab) const;
  void add_row(const Shape& shape, SlabFigures& slab) const;

  const Product& game_;
  std::vector<AxisProfile> profiles_;
  std::vector<AxisProfile> with_runs_in_planes_;
};

}  // namespace gamesum::sliced
