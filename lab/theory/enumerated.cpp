// The values come from the levels engine; this file only reads answers off its table.
#include "lab/theory/enumerated.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "graph/model/coordinates.hpp"
#include "graph/notation/notation.hpp"
#include "solver/levels/values.hpp"

namespace gamesum {
namespace {

// The heap is the last argument of an octal game, and the only one of the other splitting games.
std::vector<ParsedTerm> with_heap(const ParsedTerm& term, std::uint64_t heap) {
  const std::size_t before_heap = term.notation.find_last_of("(,") + 1;
  return parse_terms(fmt::format("{}{})", term.notation.substr(0, before_heap), heap));
}

// With a pass, a value depends on two windows: one with the pass unused, and one with it used. So
// the theorem is applied to the pairs, and what it proves of them holds for each half.
PeriodProof proof_with_pass(const EnumeratedGame& enumerated, const PeriodProof& theorem) {
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint32_t> numbers;
  std::vector<std::uint32_t> pairs;
  for (std::uint64_t used = 0; used < enumerated.game().size(); used += 2) {
    const std::pair pair{enumerated.value(PositionId{used}),
                         enumerated.value(PositionId{used + 1})};
    pairs.push_back(numbers.try_emplace(pair, numbers.size()).first->second);
  }
  const std::optional<Period> whole = find_period(pairs, theorem);
  if (!whole || !whole->proved) return {};
  return [whole](const Period& period, std::uint64_t) {
    return period.preperiod <= whole->preperiod && whole->length % period.length == 0;
  };
}

}  // namespace

EnumeratedGame::EnumeratedGame(std::span<const ParsedTerm> terms, const Play& play,
                               const Resources& resources)
    : game_(build_game(terms, play, resources)),
      values_(values_by_levels(game_, Measure::grundy,
                               resources.less(static_cast<double>(game_.component_bytes())))) {}

double EnumeratedGame::bytes() const {
  return static_cast<double>(game_.component_bytes()) +
         ValueTable::bytes_for(values_.size(), values_.cell_bits());
}

std::vector<PositionId> EnumeratedGame::moves_to_value(std::uint64_t wanted) const {
  std::map<std::uint64_t, PositionId> by_key;
  game_.any_successor(game_.start(), [&](PositionId to) {
    if (value(to) == wanted) by_key.emplace(sort_key(game_, to), to);
    return false;
  });
  std::vector<PositionId> moves;
  for (const auto& [key, move] : by_key) moves.push_back(move);
  return moves;
}

HeapSequence EnumeratedGame::sequence(const ParsedTerm& heap, const Resources& resources) const {
  const Resources rest = resources.less(bytes());
  const std::uint64_t heaps = heap.heap->size + 1;
  rest.require(static_cast<double>(heaps) * HeapSequence::bytes_per_heap, "the heap's sequence");
  HeapSequence sequence;
  for (std::uint64_t size = 0; size < heaps; ++size) {
    const std::string name = std::to_string(size);
    if (const std::optional<Vertex> vertex = game_.component(0).find({&name, 1})) {
      sequence.values.push_back(
          static_cast<std::uint32_t>(value(game_.position({&*vertex, 1}, game_.has_pass()))));
    } else {
      // Play from the larger heap never leaves just this one.
      const EnumeratedGame own(with_heap(heap, size), game_.play(), rest);
      sequence.values.push_back(static_cast<std::uint32_t>(own.value(own.game().start())));
    }
  }
  PeriodProof proof = can_split(heap.heap->rule) ? nullptr : periodicity_theorem(heap.heap->rule);
  if (proof && game_.has_pass()) proof = proof_with_pass(*this, proof);
  sequence.period = find_period(sequence.values, proof);
  return sequence;
}

}  // namespace gamesum
