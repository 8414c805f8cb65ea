#pragma once

#include <memory>

#include "base/resources.hpp"
#include "solver/chomp/tiling.hpp"
#include "solver/engine/layers.hpp"
#include "solver/engine/resumable.hpp"

namespace gamesum::chomp {

// The sieve is quick where rows are few and long. A tall bar is therefore sieved on its side: it is
// the same digraph, with each board numbered by its columns.
[[nodiscard]] Chomp lying_flat(Bar bar);

// A sweep's slope says how its bar is tiled.
struct Cut {
  static constexpr std::uint64_t most_places = 4096;

  std::size_t head_rows = 0;
  std::uint64_t places = 1;

  [[nodiscard]] std::uint64_t slope() const { return head_rows * most_places + places; }
  [[nodiscard]] static Cut of(std::uint64_t slope) {
    return {(slope - 1) / most_places, (slope - 1) % most_places + 1};
  }
};

// Its steps are the waves of tiles, and one to deliver the last slabs. The head must leave a row.
[[nodiscard]] std::unique_ptr<Resumable> make_sweep(Layers layers, const Resources& resources,
                                                    Outset outset);

}  // namespace gamesum::chomp
