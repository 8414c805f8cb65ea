// ORs of many runs of words into one: each target is loaded and stored once.
#pragma once

#include <cstdint>
#include <span>

#include "solver/sliced/program.hpp"

namespace gamesum::sliced {

// ORs each cell's sources into it.
void gather_cells(const StageOperands& stage);

// One slice of a slab, across some dimension, and the number of slices in parcels that it reads.
struct SliceTarget {
  Word* words = nullptr;
  std::size_t sources = 0;
};

// Every slice is `runs` runs of `run_words`, which start so many words apart.
struct SliceShape {
  std::uint64_t runs = 0;
  std::uint64_t run_words = 0;
  std::uint64_t target_period = 0;
  std::uint64_t source_period = 0;
};

// The targets use up `sources` in order.
void gather_slices(std::span<const SliceTarget> targets, const Word* const* sources,
                   SliceShape shape);

}  // namespace gamesum::sliced
