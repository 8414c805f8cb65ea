// For each choice of row, a slab grows greedily, always in the dimension that helps most, until it
// is well past a core's cache. The best shape met on the way wins. Planning is serial, so
// only the most promising rows grow from more than one start.
#include "solver/sliced/plan/planner.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "solver/sliced/plan/batches.hpp"
#include "solver/sliced/plan/circuit.hpp"
#include "solver/sliced/plan/value_planner.hpp"

namespace gamesum::sliced {
namespace {

constexpr double most_slab_bytes = 3e6;          // with its program
constexpr double most_addressable_bytes = 16e9;  // programs hold 32-bit word offsets
constexpr std::size_t most_searched_rows = 3;
constexpr std::size_t all_starts = std::numeric_limits<std::size_t>::max();
constexpr double never = std::numeric_limits<double>::infinity();

struct Candidate {
  Shape shape;
  double score = never;
};

// Equal scores come from equal terms, and one of those is enough.
void keep_best(std::vector<Candidate>& candidates, std::size_t most) {
  std::ranges::stable_sort(candidates, {}, &Candidate::score);
  const auto repeats = std::ranges::unique(candidates, {}, &Candidate::score);
  candidates.erase(repeats.begin(), repeats.end());
  candidates.resize(std::min(most, candidates.size()));
}

class Planner {
 public:
  Planner(const CostModel& model, unsigned cores, const std::optional<Layout>& grid)
      : game_(model.game()), model_(model), cores_(cores), grid_(grid) {}

  // Grows so many of a row's starts, the best ones.
  [[nodiscard]] Candidate best_with(const RowChoice& row, std::size_t most_starts) const {
    Shape shape = smallest_shape(game_, row);
    order_axes(shape);
    if (!fit_to_grid(shape)) return {};
    const Estimate smallest = model_.estimate(shape);
    if (smallest.cache_bytes > most_addressable_bytes) return {};
    const double most_bytes = smallest.cache_bytes + most_slab_bytes;
    std::vector<Candidate> starts{{shape, score_of(shape, smallest)}};
    for (Shape& start : larger_starts(shape)) {
      if (!fit_to_grid(start)) continue;
      const Estimate estimate = model_.estimate(start);
      if (estimate.cache_bytes <= most_bytes) starts.push_back({start, score_of(start, estimate)});
    }
    keep_best(starts, most_starts);
    for (Candidate& start : starts) start = best_grown_from(start, most_bytes);
    return std::ranges::min(starts, {}, &Candidate::score);
  }

  // Thins a slab for as long as that helps. Growth jumps past some shapes, such as one whose
  // thickest dimension is cut in two.
  [[nodiscard]] Candidate thinned(const Shape& start) const {
    Candidate best{start, score_of(start, model_.estimate(start))};
    for (double before = never; best.score < before;) {
      before = best.score;
      Shape shape = best.shape;
      for (std::size_t d = 0; d < shape.extents.size(); ++d) {
        const std::uint64_t extent = std::exchange(shape.extents[d], thinner_extent(shape, d));
        const double score =
            shape.extents[d] < extent ? score_of(shape, model_.estimate(shape)) : never;
        if (score < best.score) best = {shape, score};
        shape.extents[d] = extent;
      }
    }
    return best;
  }

 private:
  [[nodiscard]] std::uint64_t size_of(const Shape& shape, std::size_t d) const {
    return d == shape.outer.size() ? row_size(game_, shape.row) : game_.axes()[shape.outer[d]].size;
  }

  // An extent is a multiple of this, or the whole size.
  [[nodiscard]] std::uint64_t unit_of(const Shape& shape, std::size_t d) const {
    const bool is_row = d == shape.outer.size();
    const std::size_t axis = is_row ? shape.row.axes[0] : shape.outer[d];
    const std::uint64_t stored = grid_ ? grid_->axes()[grid_->place_of(axis)].extent : 1;
    return is_row ? std::lcm(std::max<std::uint64_t>(shape.row.cut_unit, 1), stored) : stored;
  }

  // False if no such shape lies on the grid.
  [[nodiscard]] bool fit_to_grid(Shape& shape) const {
    if (!grid_) return true;
    for (std::size_t d = 0; d < shape.extents.size(); ++d) {
      const std::uint64_t unit = unit_of(shape, d);
      shape.extents[d] = std::min(ceil_div(shape.extents[d], unit) * unit, size_of(shape, d));
    }
    return is_sound(game_, shape);
  }

  // Rows that lie across the grid's are stored one P-position at a time.
  [[nodiscard]] double score_of(const Shape& shape, Estimate estimate) const {
    constexpr double turning_cycles = 0.6;
    if (grid_ && shape.row.axes.back() != grid_->axes().back().axis) {
      estimate.other_cycles += turning_cycles * static_cast<double>(game_.size());
    }
    return model_.score(estimate, cores_);
  }

  // Greed stops short of gains that come all at once: from leaving the row or the last axes uncut,
  // from cutting a graph into so few blocks that all their programs are kept, from the running ORs
  // of thick slabs, and from rows with a segment for each place in a batch.
  [[nodiscard]] std::vector<Shape> larger_starts(const Shape& smallest) const {
    std::vector<Shape> starts;
    Shape uncut = smallest;
    Shape thick = smallest;
    for (std::size_t d = smallest.outer.size(); d-- > 0;) {
      if (is_pass(game_, smallest.outer[d])) break;
      const std::uint64_t size = game_.axes()[smallest.outer[d]].size;
      if (model_.profile(smallest.outer[d]).is_graph()) add_start_with_few_blocks(uncut, d, starts);
      uncut.extents[d] = size;
      starts.push_back(uncut);
      thick.extents[d] =
          std::clamp(2 * thickest_with_listed_moves(smallest), thick.extents[d], size);
    }
    starts.push_back(thick);
    if (smallest.row.segment_words != 0) {
      Shape wide = thick;
      const std::uint64_t segments = row_size(game_, wide.row) / wide.row.cut_unit;
      wide.extents.back() = std::min(segments, column_segments) * wide.row.cut_unit;
      starts.push_back(std::move(wide));
    } else if (smallest.row.cut_unit != 0) {
      for (Shape whole_rows : {smallest, thick}) {
        whole_rows.extents.back() = row_size(game_, smallest.row);
        starts.push_back(std::move(whole_rows));
      }
    }
    return starts;
  }

  void add_start_with_few_blocks(Shape shape, std::size_t d, std::vector<Shape>& starts) const {
    for (std::uint64_t blocks = 1; blocks <= most_kept_programs; blocks *= 2) {
      shape.extents[d] = ceil_div(game_.axes()[shape.outer[d]].size, blocks);
      if (model_.estimate(shape).cache_bytes > core_cache_bytes) continue;
      if (blocks > 1) starts.push_back(std::move(shape));
      return;
    }
  }

  [[nodiscard]] Candidate best_grown_from(Candidate best, double most_bytes) const {
    Shape shape = best.shape;
    for (double score = best.score; score != never;) {
      score = grow(shape, score, most_bytes);
      if (score < best.score) best = {shape, score};
    }
    return best;
  }

  // First the axis whose moves reach the smallest share of it, along which the table streams.
  void order_axes(Shape& shape) const {
    const auto whole = std::ranges::find_if(
        shape.outer, [&](std::size_t axis) { return stays_whole(game_, shape.row, axis); });
    std::ranges::stable_sort(shape.outer.begin(), whole, {}, [&](std::size_t axis) {
      if (is_pass(game_, axis)) return 0.0;
      return model_.profile(axis).reach() / static_cast<double>(game_.axes()[axis].size);
    });
  }

  // The next larger extent that cuts the dimension about evenly, or the same if there is none.
  [[nodiscard]] std::uint64_t next_extent(const Shape& shape, std::size_t d) const {
    const bool is_row = d == shape.outer.size();
    const std::uint64_t extent = shape.extents[d];
    const std::uint64_t size = size_of(shape, d);
    if (extent == size || (!is_row && is_pass(game_, shape.outer[d]))) return extent;
    const std::uint64_t unit = unit_of(shape, d);
    const std::uint64_t wanted = extent + std::max(unit, extent / 4);
    const std::uint64_t blocks = std::min(ceil_div(size, wanted), ceil_div(size, extent) - 1);
    const std::uint64_t next = ceil_div(ceil_div(size, blocks), unit) * unit;
    if (next <= size) return next;
    return shape.row.segment_words != 0 && is_row ? extent : size;
  }

  // The same for the next smaller one.
  [[nodiscard]] std::uint64_t thinner_extent(const Shape& shape, std::size_t d) const {
    const bool may_cut = d == shape.outer.size() ? shape.row.cut_unit != 0
                                                 : !stays_whole(game_, shape.row, shape.outer[d]);
    const std::uint64_t unit = unit_of(shape, d);
    const std::uint64_t units = ceil_div(shape.extents[d], unit);
    if (!may_cut || units == 1) return shape.extents[d];
    const std::uint64_t blocks = ceil_div(size_of(shape, d), (units - ceil_div(units, 16)) * unit);
    return ceil_div(ceil_div(size_of(shape, d), blocks), unit) * unit;
  }

  // Takes the step that gains most for the room that it takes, and returns the new score.
  double grow(Shape& shape, double before, double most_bytes) const {
    std::size_t best = 0;
    double best_gain = -never;
    double best_score = never;
    for (std::size_t d = 0; d < shape.extents.size(); ++d) {
      const std::uint64_t extent = shape.extents[d];
      const std::uint64_t next = next_extent(shape, d);
      if (next == extent) continue;
      shape.extents[d] = next;
      const Estimate estimate = model_.estimate(shape);
      shape.extents[d] = extent;
      const double score = score_of(shape, estimate);
      const double gain =
          (before - score) / (1 - static_cast<double>(extent) / static_cast<double>(next));
      if (estimate.cache_bytes > most_bytes || gain <= best_gain) continue;
      best = d;
      best_gain = gain;
      best_score = score;
    }
    if (best_score != never) shape.extents[best] = next_extent(shape, best);
    return best_score;
  }

  const Product& game_;
  const CostModel& model_;
  unsigned cores_;
  const std::optional<Layout>& grid_;
};

}  // namespace

std::optional<Shape> choose_shape(const CostModel& model, unsigned cores,
                                  const std::optional<Layout>& grid, const Shape* for_fewer_cores) {
  const Planner planner(model, cores, grid);
  std::vector<Candidate> rows;
  for (const RowChoice& row : row_choices(model.game())) {
    rows.push_back(planner.best_with(row, 1));
  }
  keep_best(rows, most_searched_rows);
  Candidate best;
  for (const Candidate& promising : rows) {
    if (promising.score == never) break;
    Candidate candidate = planner.best_with(promising.shape.row, all_starts);
    if (candidate.score < best.score) best = std::move(candidate);
  }
  if (best.score == never) return std::nullopt;
  best = planner.thinned(best.shape);
  if (for_fewer_cores == nullptr) return best.shape;
  return std::ranges::min({best, planner.thinned(*for_fewer_cores)}, {}, &Candidate::score).shape;
}

std::optional<Shape> adopt_shape(const Product& game, Shape earlier) {
  if (earlier.measure != Measure::outcome) {
    return is_sound_for_values(game, earlier) ? std::optional(earlier) : std::nullopt;
  }
  const CostModel model(game);
  const RowChoice recorded = earlier.row;
  Candidate best;
  for (const RowChoice& row : row_choices(game)) {
    earlier.row = row;
    if (row.axes != recorded.axes || !is_sound(game, earlier)) continue;
    const Estimate estimate = model.estimate(earlier);
    if (estimate.cache_bytes > most_addressable_bytes) continue;
    if (row.method == recorded.method && row.segment_words == recorded.segment_words)
      return earlier;
    if (const double score = model.score(estimate, 1); score < best.score) best = {earlier, score};
  }
  if (best.score == never) return std::nullopt;
  return best.shape;
}

}  // namespace gamesum::sliced
