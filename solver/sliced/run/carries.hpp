#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/kernels/gather_simd.hpp"
#include "solver/sliced/run/halos.hpp"

namespace gamesum::sliced {

// Carries the moves of Nim heaps from slab to slab. They reach all earlier slabs, whose OR comes as
// one slice: the first state of a running OR, or something that blocks every slice of a thin slab.
class Carries {
 public:
  Carries(const Plan& plan, HaloStore& halos) : plan_(plan), halos_(halos) {}

  // Overwrites the planes with what the carries contribute, and with 0 where that is nothing.
  void start(const Blocks& blocks, std::span<Word> planes);

  // Adds that slab to the carries, and hands them on.
  void keep(std::span<const Word> planes);

 private:
  struct Carry {
    std::size_t dimension = 0;
    const Word* words = nullptr;
  };

  [[nodiscard]] const Word* earlier(std::size_t plane, std::size_t dimension);
  void overwrite(std::span<const Carry> carries, std::span<Word> plane);
  void spread(Carry carry, Word* plane);
  void add_slices(std::size_t dimension, const Word* plane, Word* halo);

  const Plan& plan_;
  HaloStore& halos_;
  Blocks blocks_;
  bool is_fresh_ = true;
  std::vector<Carry> carries_;
  std::vector<SliceTarget> targets_;
  std::vector<const Word*> sources_;
};

}  // namespace gamesum::sliced
