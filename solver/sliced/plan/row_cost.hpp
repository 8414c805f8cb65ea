// The part of the cost model that depends on how rows are resolved.
#pragma once

#include "solver/sliced/plan/profile.hpp"
#include "solver/sliced/plan/shape.hpp"

namespace gamesum::sliced {

// One slab's figures, summed over the dimensions.
struct SlabFigures {
  double slabs = 1;
  double rows = 1;
  double row_words = 1;
  double segments_per_row = 1;
  double steps = 1;
  double levels = 1;  // of segments, in a slab
  double programs = 1;
  double planes = 1;
  double most_running_ors = 0;
  double running_ors = 0;
  double running_or_share = 0;  // their words, as a multiple of the slab's
  double sources = 0;           // per segment
  double most_sources = 0;      // of the busiest segment
  double imported = 0;          // words, as a multiple of the slab's
  double kept = 0;              // likewise
  double revisited = 0;  // likewise: what comes from beyond the cache, if the halos are large
  double piece_cycles = 0;
  double least_layer = 1;  // the share of the table that streaming keeps
  double taps = 0;
  double shifted_ors = 0;  // per row
  double row_moves = 0;
  double row_rays = 0;
  double column_running_ors = 0;  // per bit of the row
  double row_reach = 0;
  double tabled_moves = 0;
  double lanes_passes = 0;  // over each row
  SieveTakes sieve_takes;
};

// For one slab.
[[nodiscard]] double resolve_cycles(const Shape& shape, const SlabFigures& slab);

// The compiled columns, and each thread's matrix.
[[nodiscard]] double column_bytes(const SlabFigures& slab);
[[nodiscard]] double matrix_bytes(const Shape& shape, const SlabFigures& slab);

}  // namespace gamesum::sliced
