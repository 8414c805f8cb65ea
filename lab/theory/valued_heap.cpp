// A move's value is the XOR of its parts' values, which the heap's sequence gives.
#include <fmt/format.h>

#include <algorithm>

#include "lab/theory/valued_term.hpp"

namespace gamesum {
namespace {

// What is left of a heap after a move: the larger part and the smaller. 0 stands for none.
using Parts = std::pair<std::uint64_t, std::uint64_t>;

std::vector<Parts> moves_to_value(const TakeRule& rule, std::uint64_t heap,
                                  const HeapSequence& sequence, std::uint64_t value,
                                  std::uint64_t enough) {
  std::vector<Parts> found;
  rule.for_each_interval(heap, [&](Interval takes) {
    if (rule.is_nim()) {
      // Under any rules of play, a Nim heap's value is within 2 of its size.
      takes.least = heap - std::min(heap - 1, value + 2);
      takes.most = heap + 2 - std::clamp<std::uint64_t>(value, 2, heap + 2);
    }
    for (auto take = takes.least; take <= takes.most && found.size() <= enough; ++take) {
      if (sequence.at(heap - take) == value) found.emplace_back(heap - take, 0);
    }
  });
  return found;
}

std::vector<Parts> moves_to_value(const SplitRule& rule, std::uint64_t heap,
                                  const HeapSequence& sequence, std::uint64_t value,
                                  std::uint64_t enough) {
  std::vector<Parts> found;
  rule.any_unsplit(heap, [&](std::uint64_t left) {
    if (sequence.at(left) == value) found.emplace_back(left, 0);
    return false;
  });
  const bool repeats = sequence.period && sequence.period->proved;
  for (const std::uint64_t take : rule.splits) {
    const std::uint64_t most = rule.most_split_off(heap, take);
    std::uint64_t quiet_since = repeats ? sequence.period->preperiod : 0;
    for (std::uint64_t part = 1; part <= most && found.size() <= enough; ++part) {
      // Once both parts are periodic, a whole period with no move found means that none will be.
      if (repeats && part > quiet_since + sequence.period->length) break;
      if ((sequence.at(heap - take - part) ^ sequence.at(part)) != value) continue;
      found.emplace_back(heap - take - part, part);
      quiet_since = std::max(quiet_since, part);
    }
  }
  return found;
}

Coordinate coordinate_of(const Heap& heap, Parts parts) {
  const auto [larger, smaller] = parts;
  if (!heap.can_split()) return larger;
  return smaller == 0 ? std::to_string(larger) : fmt::format("{} {}", larger, smaller);
}

}  // namespace

ValuedTerm value_heap(const Heap& heap, const Play& play, const Resources& resources) {
  const auto sequence = std::make_shared<HeapSequence>(heap_sequence(heap, play, resources));
  const auto position = [=](Parts parts, std::uint64_t pass_unused = 1) {
    Coordinates coordinates{coordinate_of(heap, parts)};
    if (play.pass != Pass::none) coordinates.emplace_back(pass_unused);
    return coordinates;
  };
  const auto moves_to = [=](std::uint64_t value, std::uint64_t enough) {
    std::vector<Parts> found = std::visit(
        [&](const auto& rule) { return moves_to_value(rule, heap.size, *sequence, value, enough); },
        heap.rule);
    std::ranges::sort(found);
    TermMoves moves;
    for (const Parts& parts : found) moves.before_start.push_back(position(parts));
    if (sequence->after_pass == value) moves.before_start.push_back(position({heap.size, 0}, 0));
    return moves;
  };
  return {position({heap.size, 0}), sequence->at(heap.size), moves_to, sequence, sequence->bytes()};
}

}  // namespace gamesum
