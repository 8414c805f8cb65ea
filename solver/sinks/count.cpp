#include "solver/sinks/count.hpp"

namespace gamesum {

void CountSink::take(const Slab& slab) {
  std::uint64_t count = 0;
  for (const Word word : slab.words) count += static_cast<unsigned>(std::popcount(word));
  count_ += count;
}

}  // namespace gamesum
