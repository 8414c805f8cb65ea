// From one heap to the next, each interval of takes gains one option and loses one. So a count of
// the options with each value costs two steps per interval, however long the intervals are.
#include "lab/theory/taking.hpp"

#include <algorithm>

namespace gamesum {
namespace {

std::vector<Interval> intervals_up_to(const NumberSet& set, std::uint64_t most) {
  if (set.is_finite()) return set.intervals();
  std::vector<Interval> members;
  set.for_each_up_to(most, [&](std::uint64_t member) { members.push_back({member, member}); });
  return members;
}

}  // namespace

std::optional<std::vector<Interval>> takes_of(const Heap& heap) {
  if (const auto* subtraction = std::get_if<SubtractRule>(&heap.rule)) {
    return intervals_up_to(subtraction->takes, heap.size);
  }
  const auto* all_but = std::get_if<AllButRule>(&heap.rule);
  if (all_but == nullptr) return std::nullopt;
  std::vector<Interval> gaps;
  std::uint64_t least = 1;
  for (const Interval& barred : intervals_up_to(all_but->barred, heap.size)) {
    if (least < barred.least) gaps.push_back({least, barred.least - 1});
    least = barred.most + 1;
  }
  gaps.push_back({least, std::max(least, heap.size)});
  return gaps;
}

std::uint32_t TakingValues::next(std::span<const std::uint32_t> values,
                                 std::optional<std::uint64_t> after_pass) {
  const std::uint64_t heap = values.size();
  for (const auto [least, most] : takes_) {
    if (least > heap) break;
    ++options_with_[values[heap - least]];
    if (most >= heap) break;
    const std::uint32_t lost = values[heap - most - 1];
    if (--options_with_[lost] == 0) mex_ = std::min(mex_, lost);
  }
  while (options_with_[mex_] != 0) ++mex_;
  const bool is_sink = !after_pass && (takes_.empty() || takes_[0].least > heap);
  std::uint32_t value = misere_ && is_sink ? 1 : mex_;
  while (value == after_pass || options_with_[value] != 0) ++value;
  if (value + 3 > options_with_.size()) options_with_.resize(value + 3);
  return value;
}

}  // namespace gamesum
