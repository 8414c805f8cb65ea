#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>

#include "base/function_ref.hpp"
#include "graph/model/product.hpp"

namespace gamesum::levels {

// Positions with consecutive indices.
struct Run {
  std::uint64_t first = 0;
  std::uint64_t length = 0;
};

// Labels the positions of some runs, one after another. Many threads call it at once.
using LabelRuns = FunctionRef<void(std::span<const Run>)>;

// An order of work in which each position comes after all its successors.
class Schedule {
 public:
  explicit Schedule(const Product& game) : game_(game) {}
  Schedule(const Schedule&) = delete;
  Schedule& operator=(const Schedule&) = delete;
  virtual ~Schedule() = default;

  // After an exception from `label`, a further call goes on, and repeats some positions.
  virtual void run(LabelRuns label) = 0;

  // The work of its tasks over their critical path.
  [[nodiscard]] virtual double parallelism() = 0;

  [[nodiscard]] const Product& game() const { return game_; }
  [[nodiscard]] double share_done() const {
    return static_cast<double>(done_) / static_cast<double>(game_.size());
  }

 protected:
  [[nodiscard]] std::uint64_t done() const { return done_; }
  void add_done(std::uint64_t positions) { done_ += positions; }

 private:
  const Product& game_;
  std::atomic<std::uint64_t> done_ = 0;
};

// For a game with enough long axes that tiles can run side by side.
[[nodiscard]] bool has_tiles(const Product& game, unsigned threads);
[[nodiscard]] std::unique_ptr<Schedule> tile_schedule(const Product& game, unsigned threads);
[[nodiscard]] double tile_schedule_bytes(const Product& game);

// For any game.
[[nodiscard]] std::unique_ptr<Schedule> tier_schedule(const Product& game, unsigned threads);
[[nodiscard]] double tier_schedule_bytes(const Product& game);

[[nodiscard]] inline std::unique_ptr<Schedule> best_schedule(const Product& game,
                                                             unsigned threads) {
  return has_tiles(game, threads) ? tile_schedule(game, threads) : tier_schedule(game, threads);
}

// More threads only make more tiles, and one thread never sorts by tier.
[[nodiscard]] inline double schedule_bytes(const Product& game) {
  return tile_schedule_bytes(game) + (has_tiles(game, 2) ? 0 : tier_schedule_bytes(game));
}

}  // namespace gamesum::levels
