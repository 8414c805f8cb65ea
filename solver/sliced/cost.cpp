#include "solver/sliced/cost.hpp"

#include <algorithm>
#include <cmath>

#include "solver/sliced/circuit.hpp"
#include "solver/sliced/columns.hpp"
#include "solver/sliced/program.hpp"
#include "solver/sliced/takes.hpp"

namespace gamesum::sliced {
namespace {

constexpr double slab_cycles = 5000;
constexpr double piece_cycles = 80;          // finding a parcel and setting up its loops
constexpr double run_cycles = 5;             // per stretch of consecutive words
constexpr double word_cycles = 0.25;         // to OR or copy a word that is in the cache
constexpr double distant_word_cycles = 0.8;  // to fetch one that is not
constexpr double first_touch_cycles = 4;     // per word of fresh memory
constexpr double compile_cycles = 20;        // per operand of a program
constexpr double moves_per_tally = 3.5;      // in time
constexpr double bytes_per_tap = 200;        // with its copies while the circuit is built
constexpr double core_cache_bytes = 1e6;
constexpr double shared_cache_bytes = 16e6;

bool is_batched(RowMethod method) {
  return method == RowMethod::lanes || method == RowMethod::bytes;
}

}  // namespace

// One slab's figures, summed over the dimensions.
struct CostModel::Tally {
  double slabs = 1;
  double rows = 1;
  double row_words = 1;
  double cells_per_row = 1;
  double steps = 1;
  double levels = 1;  // of cells, in a slab
  double programs = 1;
  double channels = 1;
  double sources = 0;       // per cell
  double most_sources = 0;  // of the busiest cell
  double imported = 0;      // words, as a multiple of the slab's
  double kept = 0;          // likewise
  double revisited = 0;     // likewise: what comes from beyond the cache, if the parcels are large
  double piece_cycles = 0;
  double least_layer = 1;  // the share of the table that streaming keeps
  double taps = 0;
  double shifted_ors = 0;  // per row
  double row_moves = 0;
  double row_rays = 0;
  double tallies = 0;  // per bit of the row

  [[nodiscard]] double batches(double batch_cells) const;
};

CostModel::CostModel(const Product& game) : game_(game) {
  profiles_.reserve(game.axes().size());
  for (std::size_t axis = 0; axis < game.axes().size(); ++axis) profiles_.emplace_back(game, axis);
}

void CostModel::add_outer_axis(std::size_t axis, double extent, Tally& tally) const {
  const AxisProfile& profile = profiles_[axis];
  const auto size = static_cast<double>(game_.axes()[axis].size);
  const double blocks = std::ceil(size / extent);
  const bool unrolled = size <= longest_unrolled_ray;
  const bool is_thin = unrolled || extent <= thickest_without_running_or;
  const double listed_rays = is_thin ? profile.nim_rays() : 0;
  const double running_ors = profile.rays() - listed_rays;
  tally.channels += running_ors;
  tally.taps += profile.listed_moves();
  const double running_sources = running_ors * (extent > 1 ? 2.5 : 1);
  tally.sources += profile.moves_within(extent) + running_sources + listed_rays * (extent - 1) / 2;
  tally.most_sources +=
      profile.most_moves_within(extent) + running_sources + listed_rays * (extent - 1);
  tally.levels += (extent - 1) * profile.levels_per_position();
  if (blocks > 1) {
    const double outside = profile.moves() - profile.moves_within(extent);
    const double reach = unrolled && listed_rays > 0 ? size - 1 : profile.reach();
    const double pieces =
        profile.is_graph() ? outside * extent : profile.moves() + 2 * profile.rays();
    const double face = profile.is_graph() ? 1 : std::min(1.0, reach / extent);
    tally.imported +=
        outside + 2 * running_ors / extent + listed_rays * (unrolled ? size / 4 : 3.5);
    tally.kept += face;
    tally.revisited += std::min(outside + profile.rays() / extent, reach / extent);
    tally.piece_cycles += pieces * (piece_cycles + run_cycles * tally.rows);
    tally.steps += std::min(blocks - 1, size * profile.levels_per_position());
    if (profile.is_graph() && extent > 1) tally.programs *= blocks;
    // The last layer takes over much of the room of the first.
    const double layers = face < 1 ? face : std::min(std::ceil(reach / extent) + 1, blocks - 0.6);
    tally.least_layer = std::min(tally.least_layer, layers / blocks);
  }
  tally.slabs *= blocks;
  tally.rows *= extent;
}

void CostModel::add_row(const Shape& shape, Tally& tally) const {
  for (const std::size_t axis : shape.row.axes) {
    const AxisProfile& profile = profiles_[axis];
    const std::uint64_t size = game_.axes()[axis].size;
    tally.row_moves += profile.moves();
    tally.row_rays += profile.rays();
    if (!is_batched(shape.row.method)) continue;
    if (profile.nim_rays() > 0 && size >= least_tallied_heap) {
      tally.row_moves += moves_per_tally;
      tally.tallies += 1 / static_cast<double>(size);
    } else {
      tally.row_moves += profile.rays() * static_cast<double>(size - 1) / 2;
    }
  }
  const auto bits = static_cast<double>(shape.extents.back());
  tally.row_words = std::ceil(bits / word_bits);
  if (const auto axis = shape.row.sheet_axis) {
    tally.row_words *= static_cast<double>(game_.axes()[*axis].size);  // a sheet counts as a row
  }
  if (shape.row.cell_words != 0) {
    tally.cells_per_row = tally.row_words / static_cast<double>(shape.row.cell_words);
    tally.levels += tally.cells_per_row - 1;
  }
  const double blocks = std::ceil(static_cast<double>(row_size(game_, shape.row)) / bits);
  const AxisProfile& profile = profiles_[shape.row.axes[0]];
  const bool moves_in_several_terms = game_.terms_per_move().most > 1;
  tally.shifted_ors = profile.diagonals();
  if (moves_in_several_terms) tally.shifted_ors += profile.most_moves_within(bits) + profile.rays();
  tally.taps += blocks > 1 || moves_in_several_terms ? profile.listed_moves() : profile.diagonals();
  if (blocks == 1) return;
  const double face = std::min(1.0, std::ceil(profile.reach() / word_bits) / tally.row_words);
  tally.channels += profile.rays();
  tally.sources += 3 * profile.rays();
  tally.most_sources += 3 * profile.rays();
  tally.piece_cycles +=
      profile.rays() * tally.rows * (40 + tally.row_words);  // running ORs along rows
  tally.imported += 2 * (profile.moves() - profile.moves_within(bits));
  tally.kept += face;
  tally.piece_cycles += (profile.moves() + profile.rays() + 1) * (piece_cycles + 12 * tally.rows);
  tally.row_moves = profile.most_moves_within(bits);
  tally.steps += blocks - 1;
  tally.slabs *= blocks;
  const double layers = face < 1 ? face : std::ceil(profile.reach() / bits) + 1;
  tally.least_layer = std::min(tally.least_layer, layers / blocks);
}

double CostModel::resolve_cycles(const Shape& shape, const Tally& tally) const {
  const auto bits = static_cast<double>(shape.extents.back());
  switch (shape.row.method) {
    case RowMethod::unblocked:
    case RowMethod::first_free:
      return tally.rows * (5 + 0.5 * tally.row_words + 2 * std::fmod(tally.row_words, 8));
    case RowMethod::sheets:
      return tally.rows * (20 + tally.row_words * (bits > word_bits ? 2 : 3));
    case RowMethod::sieve: {
      const double p_per_word = tally.row_rays >= 1 ? 0.1 : word_bits / (2 + tally.row_moves);
      const double per_word =
          20 + 10 * p_per_word + 6 * tally.row_moves * std::min(1.0, p_per_word);
      return tally.rows * (60 + tally.row_words * per_word);
    }
    case RowMethod::pull:
      return tally.rows * bits * (15 + 4 * tally.row_moves);
    case RowMethod::lanes:
      return lanes_cycles(shape, tally);
    case RowMethod::bytes:
      break;
  }
  return bytes_cycles(shape, tally);
}

// Batches are full in the middle of a slab, and limited by its levels at the corners.
double CostModel::Tally::batches(double batch_cells) const {
  const double full = rows * cells_per_row / batch_cells;
  return std::sqrt(full * full + levels * levels);
}

double CostModel::lanes_cycles(const Shape& shape, const Tally& tally) {
  const double batches = tally.batches(word_bits * most_groups);
  const double groups =
      std::clamp<double>(0.6 + 1.2 * tally.rows / batches / word_bits, 1, most_groups);
  const double line = tally.row_words * groups;
  const double beyond_first_cache = line > 64 ? 1.6 : 1;
  const double columns = static_cast<double>(shape.extents.back()) * (2 + 0.9 * tally.row_moves);
  return batches * (200 + (140 * (line + 1) + columns) * beyond_first_cache);
}

// The bits of a line in bytes: those of a cell, and those that the cells before it lend.
double CostModel::line_bits(const Shape& shape, const Tally& tally) const {
  const auto bits = static_cast<double>(shape.extents.back());
  if (tally.cells_per_row == 1) return bits;
  const double reach = std::min(bits, profiles_[shape.row.axes[0]].reach());
  return bits / tally.cells_per_row + word_bits * std::ceil(reach / word_bits);
}

// Each remainder of the takes that are not tabled makes a copy.
double CostModel::copies(const Shape& shape, const Tally& tally) const {
  const AxisProfile& profile = profiles_[shape.row.axes[0]];
  if (profile.rays() == 0 && profile.reach() <= longest_tabled_take) return 0;
  return std::clamp(tally.row_moves - profile.most_moves_within(longest_tabled_take), 1.0, 8.0);
}

double CostModel::bytes_cycles(const Shape& shape, const Tally& tally) const {
  const double copied = copies(shape, tally);
  const double column = 13 + (copied > 0 ? 4 + 1.5 * copied + 0.6 * tally.row_moves : 0);
  const double bits = line_bits(shape, tally);
  const double beyond_first_cache = 4 * bits * (1 + copied) > 40e3 ? 1.4 : 1;
  return tally.batches(column_cells) * (120 + bits / 8 * column * beyond_first_cache);
}

Estimate CostModel::estimate(const Shape& shape) const {
  Tally tally;
  for (std::size_t d = 0; d < shape.outer.size(); ++d) {
    if (shape.outer[d] == shape.row.sheet_axis) continue;
    add_outer_axis(shape.outer[d], static_cast<double>(shape.extents[d]), tally);
  }
  add_row(shape, tally);
  // Moves in up to k terms repeat the moves of each term on k channels.
  const auto most =
      static_cast<double>(std::min(game_.terms_per_move().most, game_.terms().size()));
  if (most > 1) tally.channels += static_cast<double>(shape.outer.size());
  tally.channels *= most;
  tally.sources *= most;
  tally.most_sources *= most;

  const double words = tally.rows * tally.row_words;
  const double cells = tally.rows * tally.cells_per_row;
  const double cell_words = tally.row_words / tally.cells_per_row;
  const double operands = cells * (tally.sources + tally.channels);
  Estimate total;
  const double shifted_ors = tally.rows * tally.shifted_ors * std::max(1.0, most - 1);
  total.program_bytes = 4 * cells * (tally.most_sources + 3 * tally.channels) + 24 * shifted_ors +
                        16 * tally.levels * tally.channels;
  total.tap_bytes = bytes_per_tap * tally.taps * most;
  if (shape.row.method == RowMethod::lanes) {
    const double bits = cell_words * word_bits;
    const auto groups =
        static_cast<double>(line_cells(RowMethod::lanes, static_cast<std::uint64_t>(cells)));
    total.column_bytes = bits * (4 * tally.row_moves + 32);
    total.matrix_bytes = 8 * groups * (bits * (1 + tally.tallies) + 1024);
  } else if (shape.row.method == RowMethod::bytes) {
    total.matrix_bytes = 4 * (line_bits(shape, tally) + 1024) * (1 + copies(shape, tally));
  }
  // Cells share most of their offsets, so a program is seldom half as long as it might be.
  total.cache_bytes = 8 * words * tally.channels + total.program_bytes / 2 + total.column_bytes +
                      total.matrix_bytes;
  total.parallelism = std::max(1.0, tally.slabs / tally.steps);
  if (tally.slabs > 1) total.parcel_bytes = 8 * words * tally.slabs * tally.least_layer;

  const double distant = std::min(1.0, total.parcel_bytes / shared_cache_bytes);
  const double moved = (tally.imported * most + tally.kept) * word_cycles +
                       (tally.revisited + tally.kept) * distant_word_cycles * (0.3 + 0.7 * distant);
  const double load_cycles = cell_words <= 4 ? 0.9 : 0.4 + 1.2 * std::ceil(cell_words / 8);
  total.import_cycles = tally.slabs * (words * moved + tally.piece_cycles);
  total.gather_cycles =
      tally.slabs * (operands * load_cycles +
                     tally.channels * (3 * cells + 30 * tally.levels + 2 * word_cycles * words));
  total.gather_cycles += tally.slabs * shifted_ors * (40 + 0.5 * tally.row_words);
  // Lanes do enough work on each row to hide most of the wait for it.
  const double exposure = is_batched(shape.row.method) ? 0.2 : 0.4;
  total.gather_cycles *= 1 + std::min(1.0, exposure * total.cache_bytes / core_cache_bytes);
  total.resolve_cycles = tally.slabs * resolve_cycles(shape, tally);
  const double compilations = tally.programs <= 16 ? tally.programs : tally.slabs;
  total.other_cycles = tally.slabs * slab_cycles + compile_cycles * 2 * compilations * operands +
                       compile_cycles * total.column_bytes / 4 +
                       (total.parcel_bytes + 4 * total.cache_bytes) / 8 * first_touch_cycles;
  return total;
}

double CostModel::score(const Estimate& estimate) const {
  // Larger games are solved on larger machines, and steps should be wide enough for those; but
  // not at any price, since the same shape must serve a laptop.
  const auto positions = static_cast<double>(game_.size());
  const auto slowdown_on = [&](double cores) {
    const double crowding = (cores - 1) / estimate.parallelism;
    return std::sqrt(1 + crowding * crowding) + 0.25 * crowding;
  };
  const double on_many = slowdown_on(std::clamp(positions / 4e8, 1.0, 192.0));
  const double on_all_cores = slowdown_on(positions > 1e7 ? 2 : 1) * (3 - 2 / std::sqrt(on_many));

  const double bytes = estimate.parcel_bytes + estimate.cache_bytes + estimate.tap_bytes;
  const double past_promise = bytes > 1.2 * positions / 8 + 12e6 ? 100 : 1;
  const double thrift = 1 + 0.05 * std::sqrt(std::sqrt(bytes / 1e8));
  return estimate.cycles() * on_all_cores * past_promise * thrift;
}

}  // namespace gamesum::sliced
