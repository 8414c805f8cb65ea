#pragma once

#include <cstdint>

#include "solver/results/consumer.hpp"

namespace gamesum::sliced {

// One thread's workshop: it reads the halos of earlier slabs, and leaves those of its own.
class SlabLabeller {
 public:
  SlabLabeller() = default;
  SlabLabeller(const SlabLabeller&) = delete;
  SlabLabeller& operator=(const SlabLabeller&) = delete;
  virtual ~SlabLabeller() = default;

  // The slab stays valid until the next call.
  [[nodiscard]] virtual Slab label(std::uint64_t slab, double share_done) = 0;
};

}  // namespace gamesum::sliced
