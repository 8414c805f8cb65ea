#include "solver/results/count.hpp"

#include "base/words_simd.hpp"

namespace gamesum {

void CountConsumer::take(const Slab& slab) { count_ += count_ones(slab.words); }

}  // namespace gamesum
