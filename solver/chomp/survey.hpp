#pragma once

#include "solver/chomp/sweep.hpp"

namespace gamesum::chomp {

// What a sweep in some tiles takes.
struct Survey {
  Cut cut;
  double parallelism = 1;
  double largest_task = 0;  // in bits: a cell for each position
  double bytes = 0;
  double cycles = 0;
};

// `bar` is the large term, lying flat.
[[nodiscard]] Survey survey(const Layers& layers, const Chomp& bar, Cut cut, unsigned threads);

// The quickest cut that fits, and that has no task so long that it delays a checkpoint.
[[nodiscard]] Survey choose_cut(const Layers& layers, const Chomp& bar, const Resources& resources);

}  // namespace gamesum::chomp
