// The least failure is a minimum under a total order, so it is the same however slabs arrive.
#include "lab/check/findings.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>

#include "graph/model/coordinates.hpp"

namespace gamesum {
namespace {

std::uint64_t lane_count(const expression::LaneSet& lanes) {
  std::uint64_t count = 0;
  for (const Word word : lanes) count += word == ~Word{0} ? word_bits : std::popcount(word);
  return count;
}

bool has_set_bit(std::span<const Word> words) {
  return std::ranges::any_of(words, [](Word word) { return word != 0; });
}

class FailureConsumer final : public Consumer {
 public:
  explicit FailureConsumer(const Product& game) : game_(game), total_(game) {}

  void take(const Slab& slab) override {
    if (!has_set_bit(slab.words)) return;
    PartialFindings own(game_);
    expression::Batch batch(game_);
    batch.sweep(slab, [&](const expression::LaneSet& failed) { own.add(batch, {}, failed); });
    const std::scoped_lock lock(mutex_);
    total_.add(own);
  }

  [[nodiscard]] const Findings& findings() const { return total_.findings(); }

 private:
  const Product& game_;
  std::mutex mutex_;
  PartialFindings total_;
};

}  // namespace

void PartialFindings::add(expression::Batch& batch, const expression::LaneSet& checked,
                          const expression::LaneSet& failed) {
  findings_.checked += lane_count(checked);
  if (!has_set_bit(failed)) return;
  findings_.failures += lane_count(failed);
  std::array<std::uint64_t, expression::batch_lanes> sums{};
  for (std::size_t number = 0; number < batch.coordinate_count(); ++number) {
    const expression::Column& column = batch.coordinate(number);
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += column[lane];
  }
  for_each_set_bit(failed, [&](std::size_t lane) {
    if (sums[lane] <= least_sum_) offer(batch.position(lane), sums[lane]);
  });
}

void PartialFindings::add(const PartialFindings& other) {
  findings_.checked += other.findings_.checked;
  findings_.failures += other.findings_.failures;
  if (other.findings_.first && other.least_sum_ <= least_sum_) {
    offer(*other.findings_.first, other.least_sum_);
  }
}

void PartialFindings::offer(PositionId position, std::uint64_t sum) {
  if (!findings_.first || sum < least_sum_ ||
      sort_key(game_, position) < sort_key(game_, *findings_.first)) {
    findings_.first = position;
    least_sum_ = sum;
  }
}

Findings findings_of(const Product& game, const BitTable& failed, const Resources& resources) {
  FailureConsumer consumer(game);
  if (has_set_bit(failed.words())) {
    failed.deliver(plain_layout(game), resources, std::array<Consumer*, 1>{&consumer});
  }
  return {game.size(), consumer.findings().failures, consumer.findings().first};
}

}  // namespace gamesum
