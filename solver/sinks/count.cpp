#include "solver/sinks/count.hpp"

#include "solver/words_simd.hpp"

namespace gamesum {

void CountSink::take(const Slab& slab) { count_ += count_ones(slab.words); }

}  // namespace gamesum
