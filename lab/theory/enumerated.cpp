// The values come from the levels engine; this file only reads answers off its table.
#include "lab/theory/enumerated.hpp"

#include <fmt/format.h>

#include <set>
#include <string>

#include "graph/model/coordinates.hpp"
#include "graph/notation/notation.hpp"
#include "solver/levels/values.hpp"

namespace gamesum {
namespace {

// The heap is the last argument of an octal game, and the only one of the other splitting games.
// A term with all=true lacks no heap, and never comes here.
std::vector<ParsedTerm> with_heap(const ParsedTerm& term, std::uint64_t heap) {
  const std::size_t before_heap = term.notation.find_last_of("(,") + 1;
  return parse_terms(fmt::format("{}{})", term.notation.substr(0, before_heap), heap));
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

std::vector<PositionId> EnumeratedGame::moves_to_value(std::uint64_t wanted,
                                                       std::uint64_t enough) const {
  std::set<std::uint64_t> keys;
  game_.any_successor(game_.start(), [&](PositionId to) {
    if (value(to) == wanted) keys.insert(sort_key(game_, to));
    if (keys.size() > enough + 1) keys.erase(std::prev(keys.end()));
    return false;
  });
  std::vector<PositionId> moves;
  for (const std::uint64_t key : keys) moves.push_back(position_at_key(game_, key));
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
  sequence.period = find_period(sequence.values, {});
  return sequence;
}

}  // namespace gamesum
