// Values are worked out in rounds that double, until they reach the heap or prove a period.
#include "lab/theory/heap_sequence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/units.hpp"
#include "lab/theory/splitting.hpp"

namespace gamesum {
namespace {

constexpr std::uint64_t first_round = 1024;

void require_room(std::uint64_t heaps, const Resources& resources) {
  const std::string what =
      fmt::format("finding {} values with no period proved", with_commas(heaps));
  resources.require(static_cast<double>(heaps) * HeapSequence::bytes_per_heap, what);
  if (!std::in_range<std::uint32_t>(heaps)) throw TooLarge(what + " passes the limit of 2^32");
}

template <class NextValue>
HeapSequence work_out(const Heap& heap, const PeriodProof& proof, const Resources& resources,
                      NextValue&& next_value) {
  const std::uint64_t all = heap.size + 1;
  HeapSequence sequence;
  auto& values = sequence.values;
  for (std::uint64_t goal = proof ? first_round : all;; goal *= 2) {
    goal = std::min(goal, all);
    require_room(goal, resources);
    values.reserve(goal);
    while (values.size() < goal) {
      if (values.size() % 256 == 0) {
        resources.report(static_cast<double>(values.size()) / static_cast<double>(all));
      }
      values.push_back(next_value(values));
    }
    sequence.period = find_period(values, proof);
    if (goal == all || (sequence.period && sequence.period->proved)) return sequence;
  }
}

// The values of a game that only takes from its heap, one after another. From one heap to the next,
// each interval of takes gains one option and loses one. So a count of the options with each value
// costs two steps per interval, however long the intervals are.
class TakingValues {
 public:
  TakingValues(std::span<const Interval> takes, bool misere) : takes_(takes), misere_(misere) {}

  // `values` holds all the earlier results. If the player may pass, that leads to `after_pass`.
  // Inlined into `work_out`, its loop is a third slower.
  [[gnu::noinline]] std::uint32_t operator()(
      std::span<const std::uint32_t> values,
      std::optional<std::uint64_t> after_pass = std::nullopt) {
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

 private:
  std::span<const Interval> takes_;
  bool misere_;
  std::vector<std::uint64_t> options_with_{0, 0};  // by value; the last two are always 0
  std::uint32_t mex_ = 0;                          // no lower value is missing
};

// With a pass, a value depends on two windows: one with the pass unused, and one with it used. So
// the theorem is applied to a period that both have.
PeriodProof proof_with_pass(const PeriodProof& theorem, const std::optional<Period>& used) {
  if (!used || !used->proved) return {};
  return [=](const Period& unused, std::uint64_t heaps) {
    return theorem(
        {std::max(unused.preperiod, used->preperiod), std::lcm(unused.length, used->length)},
        heaps);
  };
}

// `last_heap` may lie beyond `heap` if the caller knows that the periods found hold for ever.
HeapSequence taking_sequence(const Heap& heap, std::uint64_t last_heap, const Play& play,
                             const Resources& resources) {
  const PeriodProof theorem = periodicity_theorem(heap);
  // Listing an endless set is itself work that a heap too large should not start.
  if (!theorem) require_room(heap.size + 1, resources);
  std::vector<Interval> takes;
  std::get<TakeRule>(heap.rule).for_each_interval(heap.size,
                                                  [&](Interval next) { takes.push_back(next); });
  HeapSequence used = work_out(heap, theorem, resources, TakingValues(takes, play.misere));
  if (play.pass == Pass::none) return used;
  const auto after_pass = [&](std::uint64_t size) {
    const bool has_move = !takes.empty() && takes[0].least <= size;
    const bool may_pass = play.pass == Pass::nonzero ? size > 0 : has_move;
    return may_pass ? std::optional(used.at(size)) : std::nullopt;
  };
  TakingValues source(takes, play.misere);
  HeapSequence unused =
      work_out(heap, proof_with_pass(theorem, used.period), resources.less(used.bytes()),
               [&](const auto& values) { return source(values, after_pass(values.size())); });
  unused.after_pass = after_pass(last_heap);
  return unused;
}

}  // namespace

std::uint64_t HeapSequence::at(std::uint64_t heap) const {
  if (heap < values.size()) return values[heap];
  const std::uint64_t beyond = heap - period->preperiod;
  return values[period->preperiod + beyond % period->length] +
         beyond / period->length * period->saltus;
}

void HeapSequence::extend_to(std::uint64_t heap) {
  values.reserve(heap + 1);
  while (values.size() <= heap) values.push_back(static_cast<std::uint32_t>(at(values.size())));
}

HeapSequence heap_sequence(const Heap& heap, const Play& play, const Resources& resources) {
  if (const auto* rule = std::get_if<SplitRule>(&heap.rule)) {
    return work_out(heap, periodicity_theorem(heap), resources, splitting_values(*rule));
  }
  if (!std::get<TakeRule>(heap.rule).is_nim())
    return taking_sequence(heap, heap.size, play, resources);
  // Every smaller heap is an option. So by induction, from 3 on, a heap's value is its size or,
  // with a pass, the other of the pair 2k - 1 and 2k. A few heaps therefore show the true period.
  constexpr std::uint64_t enough_heaps = 16;
  HeapSequence sequence = taking_sequence({enough_heaps, heap.rule}, heap.size, play, {});
  sequence.period->proved = true;
  sequence.extend_to(first_round - 1);
  sequence.values.resize(std::min(heap.size + 1, first_round));
  return sequence;
}

}  // namespace gamesum
