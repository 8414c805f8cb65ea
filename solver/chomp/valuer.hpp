#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/chomp/sieve.hpp"
#include "solver/engine/layers.hpp"

namespace gamesum::chomp {

// The width of a board's cell in a running OR: 1 for outcomes, and otherwise whole words.
[[nodiscard]] std::uint64_t cell_bits(const Layers& layers);

// Finds the Grundy values or remotenesses of a tile, in one layer after another.
class Valuer {
 public:
  Valuer(const Layers& layers, const Chomp& bar, Tile tile);

  // `ors` has those of the head's rows, and then that of the tile's row at the length before its
  // least, with room for its most. They are brought up to date. The empty board gets any value.
  std::span<const Layers::Value> next_layer(std::span<const std::span<Word>> ors);

 private:
  template <class Rule>
  void walk(std::size_t row, std::uint64_t least, std::uint64_t most);
  template <class Rule>
  void value_board();

  const Layers& layers_;
  const Chomp& bar_;
  Tile tile_;
  std::uint64_t first_board_;
  std::uint64_t cell_words_;
  std::vector<std::vector<Word>> own_ors_;          // of the rows after the tile's
  std::vector<Word*> ors_;                          // by row
  std::vector<Word*> cells_;                        // by row: the next board's
  std::vector<Word> from_below_;                    // a cell for the moves to lower layers
  std::vector<std::vector<Layers::Value>> values_;  // by layer
};

}  // namespace gamesum::chomp
