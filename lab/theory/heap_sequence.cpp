// Values are worked out in rounds that double, until they reach the heap or prove a period.
#include "lab/theory/heap_sequence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/units.hpp"
#include "lab/theory/splitting.hpp"
#include "lab/theory/taking.hpp"

namespace gamesum {
namespace {

constexpr std::uint64_t first_round = 1024;

void require_room(std::uint64_t heaps, const Resources& resources) {
  const std::string what =
      fmt::format("finding {} values with no period proved", with_commas(heaps));
  resources.require(static_cast<double>(heaps) * HeapSequence::bytes_per_heap, what.c_str());
  if (!std::in_range<std::uint32_t>(heaps)) throw TooLarge(what + " passes the limit of 2^32");
}

template <class NextValue>
HeapSequence work_out(const Heap& heap, const PeriodProof& proof, const Resources& resources,
                      NextValue next_value) {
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
  const PeriodProof theorem = periodicity_theorem(heap.rule);
  // Listing an endless set is itself work that a heap too large should not start.
  if (!theorem) require_room(heap.size + 1, resources);
  const std::vector<Interval> takes = *takes_of(heap);
  HeapSequence used = work_out(heap, theorem, resources,
                               [source = TakingValues(takes, play.misere)](
                                   const auto& values) mutable { return source.next(values); });
  if (play.pass == Pass::none) return used;
  const auto after_pass = [&](std::uint64_t size) {
    const bool has_move = !takes.empty() && takes[0].least <= size;
    const bool may_pass = play.pass == Pass::nonzero ? size > 0 : has_move;
    return may_pass ? std::optional(used.at(size)) : std::nullopt;
  };
  TakingValues source(takes, play.misere);
  HeapSequence unused =
      work_out(heap, proof_with_pass(theorem, used.period), resources.less(used.bytes()),
               [&](const auto& values) { return source.next(values, after_pass(values.size())); });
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

bool is_nim(const HeapRule& rule) {
  const auto* all_but = std::get_if<AllButRule>(&rule);
  return all_but != nullptr && all_but->barred.is_finite() && all_but->barred.largest() == 0;
}

bool can_split(const HeapRule& rule) {
  return !std::holds_alternative<SubtractRule>(rule) && !std::holds_alternative<AllButRule>(rule);
}

HeapSequence heap_sequence(const Heap& heap, const Play& play, const Resources& resources) {
  if (can_split(heap.rule)) {
    SplittingValues source(heap.rule);
    return work_out(heap, periodicity_theorem(heap.rule), resources,
                    [&](const auto& values) { return source.next(values); });
  }
  if (!is_nim(heap.rule)) return taking_sequence(heap, heap.size, play, resources);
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
