#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/gather_simd.hpp"
#include "solver/sliced/parcels.hpp"

namespace gamesum::sliced {

// Carries the moves of Nim heaps from slab to slab. They reach all earlier slabs, whose OR comes as
// one slice: the first state of a tally, or something that blocks every slice of a thin slab.
class Summaries {
 public:
  Summaries(const Plan& plan, ParcelStore& parcels) : plan_(plan), parcels_(parcels) {}

  // Overwrites the channels with what the summaries contribute, and with 0 where that is nothing.
  void start(const Blocks& blocks, std::span<Word> channels);

  // Adds that slab to the summaries, and hands them on.
  void keep(std::span<const Word> channels);

 private:
  struct Summary {
    std::size_t dimension = 0;
    const Word* words = nullptr;
  };

  [[nodiscard]] const Word* earlier(std::size_t channel, std::size_t dimension);
  void overwrite(std::span<const Summary> summaries, std::span<Word> channel);
  void spread(Summary summary, Word* channel);
  void add_slices(std::size_t dimension, const Word* channel, Word* parcel);

  const Plan& plan_;
  ParcelStore& parcels_;
  Blocks blocks_;
  bool is_fresh_ = true;
  std::vector<Summary> summaries_;
  std::vector<SliceTarget> targets_;
  std::vector<const Word*> sources_;
};

}  // namespace gamesum::sliced
