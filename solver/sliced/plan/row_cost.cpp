#include "solver/sliced/plan/row_cost.hpp"

#include <algorithm>
#include <cmath>

#include "solver/sliced/plan/batches.hpp"
#include "solver/sliced/plan/circuit.hpp"

namespace gamesum::sliced {
namespace {

// Batches are full in the middle of a slab, and limited by its levels at the corners.
double batches_of(double batch_segments, const SlabFigures& slab) {
  const double full = slab.rows * slab.segments_per_row / batch_segments;
  return std::sqrt(full * full + slab.levels * slab.levels);
}

double lanes_cycles(const Shape& shape, const SlabFigures& slab) {
  const double batches = batches_of(word_bits * most_groups, slab);
  const double groups =
      std::clamp<double>(0.6 + 1.2 * slab.rows / batches / word_bits, 1, most_groups);
  const double line = slab.row_words * groups;
  const double beyond_first_cache = line > 64 ? 1.6 : 1;
  const double columns = static_cast<double>(shape.extents.back()) * (2 + 0.9 * slab.row_moves);
  return slab.lanes_passes * batches * (200 + (140 * (line + 1) + columns) * beyond_first_cache);
}

// The bits of a line in bytes: those of a segment, and those that the segments before it lend.
double line_bits(const Shape& shape, const SlabFigures& slab) {
  const auto bits = static_cast<double>(shape.extents.back());
  if (slab.segments_per_row == 1) return bits;
  const double reach = std::min(bits, slab.row_reach);
  return bits / slab.segments_per_row + word_bits * std::ceil(reach / word_bits);
}

// Each remainder of the takes that are not tabled makes a copy.
double copies(const SlabFigures& slab) {
  if (slab.row_rays == 0 && slab.row_reach <= longest_tabled_take) return 0;
  return std::clamp(slab.row_moves - slab.tabled_moves, 1.0, 8.0);
}

double bytes_cycles(const Shape& shape, const SlabFigures& slab) {
  const double copied = copies(slab);
  const double column = 13 + (copied > 0 ? 4 + 1.5 * copied + 0.6 * slab.row_moves : 0);
  const double bits = line_bits(shape, slab);
  const double own = static_cast<double>(shape.extents.back()) / slab.segments_per_row;
  const double line = (own * column + (bits - own) * (6 + copied)) / 8;
  const double beyond_first_cache = 4 * bits * (1 + copied) > 40e3 ? 1.4 : 1;
  return batches_of(column_segments, slab) * (120 + line * beyond_first_cache);
}

// Scattered takes are taken to leave a P-position in most words, as the primes and squares do.
// Of very many far takes most find all that they could block already blocked.
double sieve_cycles(const Shape& shape, const SlabFigures& slab) {
  const SieveTakes& takes = slab.sieve_takes;
  const double in_row =
      std::min(1.0, static_cast<double>(shape.extents.back()) / (1 + slab.row_reach));
  const double words_with_p =
      slab.row_rays >= 1 ? 1 / slab.row_words : std::min(1.0, word_bits / (1 + takes.in_ranges));
  const double p_in_word =
      slab.row_rays >= 1 || takes.in_ranges > 0 ? 1 : word_bits / (2 + takes.within_word);
  const double far = std::min(takes.far, 100 * std::sqrt(takes.far));
  const double takes_cycles = in_row * (5 * takes.within_chunk + 0.2 * far + 15 * takes.ranges);
  return slab.rows *
         (60 + slab.row_words * (1 + words_with_p * (25 + 5 * p_in_word + takes_cycles)));
}

}  // namespace

double resolve_cycles(const Shape& shape, const SlabFigures& slab) {
  const auto bits = static_cast<double>(shape.extents.back());
  switch (shape.row.method) {
    case RowMethod::unblocked:
      return slab.rows * (5 + 0.5 * slab.row_words + 2 * std::fmod(slab.row_words, 8)) +
             lanes_cycles(shape, slab);
    case RowMethod::first_free:
      // A batch waits for the stores of the one before.
      return slab.rows * ((slab.sources > slab.running_ors ? 20 : 10) + 0.2 * slab.row_words) +
             100 * slab.levels;
    case RowMethod::sheets:
      return batches_of(sheet_batch, slab) *
             (100 + std::ceil(slab.row_words / 8) *
                        ((bits > word_bits ? 45 : 30) + 8 * slab.running_ors));
    case RowMethod::sieve:
      return sieve_cycles(shape, slab);
    case RowMethod::pull:
      return slab.rows * bits * (15 + 4 * slab.row_moves);
    case RowMethod::lanes:
      return lanes_cycles(shape, slab);
    case RowMethod::bytes:
      break;
  }
  return bytes_cycles(shape, slab);
}

double column_bytes(const SlabFigures& slab) {
  if (slab.lanes_passes == 0) return 0;
  return slab.row_words * word_bits * (4 * slab.row_moves + 32);
}

double matrix_bytes(const Shape& shape, const SlabFigures& slab) {
  constexpr double padding_bits = 1024;
  if (shape.row.method == RowMethod::bytes) {
    return 4 * (line_bits(shape, slab) + padding_bits) * (1 + copies(slab));
  }
  if (slab.lanes_passes == 0) return 0;
  const auto groups =
      static_cast<double>(line_segments(RowMethod::lanes, static_cast<std::uint64_t>(slab.rows)));
  return 8 * groups * (slab.row_words * word_bits * (1 + slab.column_running_ors) + padding_bits);
}

}  // namespace gamesum::sliced
