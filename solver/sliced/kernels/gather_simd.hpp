// ORs of many runs of words into one: each target is loaded and stored once.
#pragma once

#include <cstdint>
#include <span>

#include "solver/sliced/kernels/program.hpp"

namespace gamesum::sliced {

// ORs each segment's sources into it.
void gather_segments(const StageOperands& stage);

// ORs each segment into its places in the running ORs.
void add_to_running_ors(const StageOperands& stage);

// Clears in each segment's place in one running OR the bits that lie `expired` words on from it.
void take_from_running_or(const StageOperands& stage, std::size_t running_or, WordOffset expired);

// One slice of a slab, across some dimension, and the number of slices in halos that it reads.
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
  bool overwrites = false;  // each target then needs a source
};

// Between arrays that are like a slab but for their thickness in dimension `d`.
[[nodiscard]] inline SliceShape slices_across(const Geometry& geometry, std::size_t d,
                                              std::uint64_t target_thickness,
                                              std::uint64_t source_thickness) {
  const std::uint64_t run = geometry.dimensions[d].word_stride;
  return {geometry.slab_words / (run * geometry.dimensions[d].extent), run, run * target_thickness,
          run * source_thickness};
}

// The targets use up `sources` in order.
void gather_slices(std::span<const SliceTarget> targets, const Word* const* sources,
                   SliceShape shape);

}  // namespace gamesum::sliced
