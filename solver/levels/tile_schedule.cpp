// Cut the axes on which no move rises into chunks, and so the game into tiles. A move then stays
// in its tile or leads to one that is no higher on any axis. So the tiles of one level (the sum of
// their chunks' numbers) are independent, and a tile may start as soon as the one below it on each
// axis is done, with no barrier between levels.
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/bits.hpp"
#include "graph/model/box.hpp"
#include "solver/levels/schedule.hpp"

namespace gamesum::levels {
namespace {

constexpr std::uint64_t smallest_tile = std::uint64_t{1} << 12;
constexpr std::uint64_t largest_tile = std::uint64_t{1} << 19;
constexpr std::uint64_t tiles_per_thread = 256;

// Threads disturb each other's caches at the edges of tiles, so tiles are as large as leaves each
// thread a good many. A tile has from half of this size to all of it.
std::uint64_t tile_positions(const Product& game, unsigned threads) {
  return std::clamp(game.size() / tiles_per_thread / threads, smallest_tile, largest_tile);
}

struct CutAxis {
  std::uint64_t size;
  std::uint64_t stride;
  std::uint64_t extent;
  bool may_cut;

  [[nodiscard]] std::uint64_t chunks() const { return ceil_div(size, extent); }
};

bool some_move_rises(const Box& box, std::size_t axis) {
  for (std::size_t m = 0; m < box.move_count(); ++m) {
    if (box.move(m)[axis] < 0) return true;
  }
  return std::ranges::any_of(box.rule().rays, [&](const Ray& ray) { return ray.step[axis] < 0; });
}

std::vector<CutAxis> uncut_axes(const Product& game) {
  std::vector<CutAxis> axes;
  std::size_t within_term = 0;
  for (const Axis& axis : game.axes()) {
    const bool is_pass = axis.term == game.terms().size();
    const auto* box = is_pass ? nullptr : game.component(axis.term).box();
    const bool rises = box != nullptr && some_move_rises(*box, within_term);
    within_term = box != nullptr ? (within_term + 1) % box->arity() : 0;
    axes.push_back({axis.size, axis.stride, axis.size, !rises});
  }
  return axes;
}

std::uint64_t tile_count(std::span<const CutAxis> axes) {
  std::uint64_t count = 1;
  for (const CutAxis& axis : axes) count *= axis.chunks();
  return count;
}

// About how many tiles the widest level has.
std::uint64_t level_width(std::span<const CutAxis> axes) {
  return tile_count(axes) / std::ranges::max(axes, {}, &CutAxis::chunks).chunks();
}

// Halving the axis with the fewest chunks makes the levels widest. Short runs are slow, so they
// are made only while threads would otherwise be idle.
CutAxis* axis_to_halve(std::span<CutAxis> axes, unsigned threads) {
  constexpr std::uint64_t ample_run = 8192;  // threads then seldom share a cache line
  constexpr std::uint64_t long_run = 512;
  constexpr std::uint64_t short_run = 4;
  constexpr std::uint64_t worst_penalty = 16;
  const bool wide_enough = level_width(axes) >= std::uint64_t{2} * threads - 1;
  const auto run_after = [](const CutAxis& axis) { return axis.extent / 2 * axis.stride; };
  const auto cost = [&](const CutAxis& axis) {
    return axis.chunks() * std::min(ceil_div(ample_run, run_after(axis)), worst_penalty);
  };
  CutAxis* best = nullptr;
  for (CutAxis& axis : axes) {
    if (!axis.may_cut || run_after(axis) < (wide_enough ? long_run : short_run)) continue;
    if (best == nullptr || cost(axis) < cost(*best)) best = &axis;
  }
  return best;
}

std::vector<CutAxis> cut_into_tiles(const Product& game, unsigned threads) {
  std::vector<CutAxis> axes = uncut_axes(game);
  while (game.size() / tile_count(axes) > tile_positions(game, threads)) {
    CutAxis* axis = axis_to_halve(axes, threads);
    if (axis == nullptr) break;
    axis->extent = ceil_div(axis->extent, 2);
  }
  // Whole axes at the end only lengthen the runs of the last cut one.
  while (axes.size() > 1 && axes.back().chunks() == 1) axes.pop_back();
  return axes;
}

class TileSchedule final : public Schedule {
 public:
  TileSchedule(const Product& game, std::vector<CutAxis> axes)
      : Schedule(game), axes_(std::move(axes)) {}

  void run(LabelRuns label) override {
    if (tiles_.empty()) tiles_ = std::vector<Tile>(tile_count(axes_));
    for (Tile& tile : tiles_) tile.done_below.store(0, std::memory_order_relaxed);
    tbb::task_group tasks;
    tasks.run_and_wait([&] { work_from(0, tasks, label); });
  }

  double parallelism() override {
    std::uint64_t levels = 1;
    for (const CutAxis& axis : axes_) levels += axis.chunks() - 1;
    return static_cast<double>(tile_count(axes_)) / static_cast<double>(levels);
  }

 private:
  struct Tile {
    std::atomic<std::uint8_t> done_below = 0;  // of its neighbours
    bool done = false;
  };

  // Goes on with one tile that becomes ready, whose successors are in this core's cache.
  void work_from(std::uint64_t first, tbb::task_group& tasks, LabelRuns label) {
    std::vector<std::uint64_t> chunks(axes_.size());
    std::vector<Run> runs;
    for (std::optional tile = first; tile && !tbb::is_current_task_group_canceling();) {
      const std::uint64_t number = *std::exchange(tile, std::nullopt);
      find_chunks(number, chunks);
      if (!tiles_[number].done) label_tile(chunks, runs, label);
      tiles_[number].done = true;
      release_above(number, chunks, [&](std::uint64_t ready) {
        if (!tile) {
          tile = ready;
        } else {
          tasks.run([this, ready, &tasks, label] { work_from(ready, tasks, label); });
        }
      });
    }
  }

  void find_chunks(std::uint64_t tile, std::span<std::uint64_t> chunks) const {
    for (std::size_t a = axes_.size(); a-- > 0; tile /= axes_[a].chunks()) {
      chunks[a] = tile % axes_[a].chunks();
    }
  }

  void label_tile(std::span<const std::uint64_t> chunks, std::vector<Run>& runs, LabelRuns label) {
    runs.clear();
    list_runs(chunks, 0, 0, runs);
    label(runs);
    add_done(runs.size() * runs.front().length);
  }

  void list_runs(std::span<const std::uint64_t> chunks, std::size_t a, std::uint64_t index,
                 std::vector<Run>& runs) const {
    const CutAxis& axis = axes_[a];
    const std::uint64_t least = chunks[a] * axis.extent;
    const std::uint64_t length = std::min(axis.extent, axis.size - least);
    if (a + 1 == axes_.size()) {
      runs.push_back({index + least * axis.stride, length * axis.stride});
      return;
    }
    for (std::uint64_t x = least; x < least + length; ++x) {
      list_runs(chunks, a + 1, index + x * axis.stride, runs);
    }
  }

  void release_above(std::uint64_t tile, std::span<const std::uint64_t> chunks,
                     FunctionRef<void(std::uint64_t)> start) {
    const auto own_below = std::ssize(chunks) - std::ranges::count(chunks, 0);
    std::uint64_t step = 1;
    for (std::size_t a = axes_.size(); a-- > 0; step *= axes_[a].chunks()) {
      if (chunks[a] + 1 == axes_[a].chunks()) continue;
      const auto below = own_below + (chunks[a] == 0 ? 1 : 0);
      if (++tiles_[tile + step].done_below == below) start(tile + step);
    }
  }

  std::vector<CutAxis> axes_;
  std::vector<Tile> tiles_;
};

}  // namespace

bool has_tiles(const Product& game, unsigned threads) {
  return level_width(cut_into_tiles(game, threads)) > 1;
}

std::unique_ptr<Schedule> tile_schedule(const Product& game, unsigned threads) {
  return std::make_unique<TileSchedule>(game, cut_into_tiles(game, threads));
}

double tile_schedule_bytes(const Product& game) {
  constexpr double bytes_per_tile = 2;
  return static_cast<double>(game.size()) * 2 / smallest_tile * bytes_per_tile;
}

}  // namespace gamesum::levels
