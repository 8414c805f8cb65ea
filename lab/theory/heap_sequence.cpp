// Values are worked out in rounds that double, until they reach the heap or prove a period.
#include "lab/theory/heap_sequence.hpp"

#include <fmt/format.h>

#include <algorithm>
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

template <class Values>
HeapSequence work_out(const Heap& heap, Values source, const Resources& resources) {
  const PeriodProof proof = periodicity_theorem(heap.rule);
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
      values.push_back(source.next(values));
    }
    sequence.period = find_period(values, proof);
    if (goal == all || (sequence.period && sequence.period->proved)) return sequence;
  }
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

HeapSequence heap_sequence(const Heap& heap, const Resources& resources) {
  if (is_nim(heap.rule)) {
    // Every smaller heap is an option, so by induction a heap's value is its size.
    HeapSequence sequence{{0}, Period{.saltus = 1, .proved = true}};
    sequence.extend_to(std::min(heap.size, first_round - 1));
    return sequence;
  }
  if (can_split(heap.rule)) return work_out(heap, SplittingValues(heap.rule), resources);
  // Listing an endless set is itself work that a heap too large should not start.
  if (!periodicity_theorem(heap.rule)) require_room(heap.size + 1, resources);
  return work_out(heap, TakingValues(*takes_of(heap)), resources);
}

}  // namespace gamesum
