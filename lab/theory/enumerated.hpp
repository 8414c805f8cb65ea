#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/resources.hpp"
#include "graph/families/parsed_term.hpp"
#include "graph/model/product.hpp"
#include "lab/theory/heap_sequence.hpp"
#include "solver/results/value_table.hpp"

namespace gamesum {

// A game with the Grundy value of every position, where no theorem gives them.
class EnumeratedGame {
 public:
  EnumeratedGame(std::span<const ParsedTerm> terms, const Play& play, const Resources& resources);

  [[nodiscard]] const Product& game() const { return game_; }
  [[nodiscard]] std::uint64_t value(PositionId position) const { return values_.at(position); }
  [[nodiscard]] double bytes() const;

  // From the start, sorted. Of more than `enough`, it gives one more.
  [[nodiscard]] std::vector<PositionId> moves_to_value(std::uint64_t wanted,
                                                       std::uint64_t enough) const;

  // Of a game that is this one heap, with any pass unused.
  [[nodiscard]] HeapSequence sequence(const ParsedTerm& heap, const Resources& resources) const;

 private:
  Product game_;
  ValueTable values_;
};

}  // namespace gamesum
