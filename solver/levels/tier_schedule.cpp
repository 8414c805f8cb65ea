// Take the positions in windows of rising index. A move leads to an earlier window or to a lower
// tier, so the positions of one tier of a window are independent. Where tiers are too thin to
// repay a barrier, as on a long heap or a path, rising index is the whole schedule.
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "solver/levels/schedule.hpp"

namespace gamesum::levels {
namespace {

constexpr std::uint64_t window_positions = std::uint64_t{1} << 17;
constexpr std::uint64_t least_tier_width = 1024;
constexpr std::size_t grain = 256;

bool has_wide_tiers(const Product& game) {
  std::uint64_t tiers = 1;
  for (const Term& term : game.terms()) tiers += term.component->highest_tier();
  return game.size() / tiers >= least_tier_width;
}

Level tier_of(const Product& game, PositionId position) {
  Level tier = game.pass_unused(position) ? 1 : 0;
  for (std::size_t term = 0; term < game.terms().size(); ++term) {
    tier += game.component(term).tier(game.vertex(position, term));
  }
  return tier;
}

class TierSchedule final : public Schedule {
 public:
  TierSchedule(const Product& game, bool parallel) : Schedule(game), parallel_(parallel) {}

  void run(LabelRuns label) override {
    while (done() < game().size()) {
      const Run window{done(), std::min(window_positions, game().size() - done())};
      if (parallel_ && sort_by_tier(window)) {
        label_by_tier(label);
      } else {
        label({&window, 1});
      }
      add_done(window.length);
    }
  }

  // The window in the middle stands for all.
  double parallelism() override {
    const std::uint64_t length = std::min(window_positions, game().size());
    if (!parallel_ || !sort_by_tier({(game().size() - length) / 2, length})) return 1;
    return static_cast<double>(length) / static_cast<double>(ends_.size() * grain);
  }

 private:
  // A counting sort into `sorted_` and `ends_`. False if the window's tiers are too thin.
  bool sort_by_tier(Run window) {
    tiers_.resize(window.length);
    tbb::parallel_for(std::uint64_t{0}, window.length, [&](std::uint64_t offset) {
      tiers_[offset] = tier_of(game(), PositionId{window.first + offset});
    });
    const auto [lowest, highest] = std::ranges::minmax(tiers_);
    if (highest - lowest > window.length / least_tier_width) return false;
    ends_.assign(highest - lowest + 1, 0);
    for (const Level tier : tiers_) ++ends_[tier - lowest];
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), std::size_t{0});
    sorted_.resize(window.length);
    for (std::uint64_t offset = 0; offset < window.length; ++offset) {
      sorted_[ends_[tiers_[offset] - lowest]++] = {window.first + offset, 1};
    }
    return true;
  }

  void label_by_tier(LabelRuns label) const {
    std::size_t begin = 0;
    for (const std::size_t end : ends_) {
      tbb::parallel_for(tbb::blocked_range(begin, end, grain), [&](const auto& range) {
        label(std::span(sorted_).subspan(range.begin(), range.size()));
      });
      begin = end;
    }
  }

  bool parallel_;
  std::vector<Level> tiers_;
  std::vector<Run> sorted_;
  std::vector<std::size_t> ends_;
};

}  // namespace

std::unique_ptr<Schedule> tier_schedule(const Product& game, unsigned threads) {
  return std::make_unique<TierSchedule>(game, threads > 1 && has_wide_tiers(game));
}

double tier_schedule_bytes(const Product& game) {
  if (!has_wide_tiers(game)) return 0;
  return static_cast<double>(std::min(window_positions, game.size()) *
                             (sizeof(Level) + sizeof(Run)));
}

}  // namespace gamesum::levels
