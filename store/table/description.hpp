#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/layout.hpp"
#include "store/table/block_reader.hpp"

namespace gamesum::table {

// The part of a table that says which game it is of, and how its slabs are laid out. Two games
// have the same one only if their tables are the same. Throws BadInput for a term that is neither
// explicit nor in the notation.
[[nodiscard]] std::string describe(const Product& game, const Layout& layout);

// The game's explicit components, in the order of their blocks.
[[nodiscard]] std::vector<const Component*> graphs_of(const Product& game);

// How the blocks are numbered: the graphs' come first, and then each slab's.
class BlockMap {
 public:
  BlockMap(const Product& game, const Layout& layout);

  [[nodiscard]] std::uint64_t per_slab() const { return per_slab_; }
  [[nodiscard]] std::uint64_t first_of(std::uint64_t slab) const {
    return graph_blocks_ + slab * per_slab_;
  }
  [[nodiscard]] std::uint64_t count() const { return first_of(slabs_); }

  // The words of a slab that its block number `part` holds.
  template <class SomeWord>
  [[nodiscard]] static std::span<SomeWord> part_of(std::span<SomeWord> slab, std::uint64_t part) {
    const auto rest = slab.subspan(part * block_words);
    return rest.first(std::min(block_words, rest.size()));
  }

  static constexpr std::uint64_t block_words = block_bytes / sizeof(Word);

 private:
  std::uint64_t graph_blocks_ = 0;
  std::uint64_t per_slab_;
  std::uint64_t slabs_;
};

struct Described {
  Product game;
  Layout layout;
  BlockMap blocks;
};

// Trusts nothing that the file declares.
[[nodiscard]] Described read_description(const std::shared_ptr<const BlockReader>& file,
                                         const Resources& resources);

}  // namespace gamesum::table
