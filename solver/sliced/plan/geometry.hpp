#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/sliced/plan/shape.hpp"

namespace gamesum::sliced {

// An outer axis, or the whole row. Slabs cut it into blocks of `extent`.
struct Dimension {
  std::uint64_t size = 1;
  std::uint64_t extent = 1;
  std::uint64_t blocks = 1;
  std::uint64_t word_stride = 1;  // in a slab
  std::uint64_t slab_stride = 1;  // in a slab's number

  [[nodiscard]] bool is_cut() const { return blocks > 1; }

  // The last block may stick out of the game.
  [[nodiscard]] std::uint64_t length_of(std::uint64_t block) const {
    return std::min(extent, size - block * extent);
  }
};

// A slab's place: its block in each dimension.
using Blocks = std::vector<std::uint64_t>;

// A shape's arithmetic. The row is the last dimension, counted in bits.
struct Geometry {
  Geometry(const Product& game, const Shape& shape);

  [[nodiscard]] std::size_t row() const { return dimensions.size() - 1; }
  [[nodiscard]] std::uint64_t row_bits() const { return dimensions.back().extent; }
  [[nodiscard]] std::uint64_t segments_per_row() const {
    return ceil_div(row_words, segment_words);
  }
  [[nodiscard]] Blocks blocks_of(std::uint64_t slab) const;

  std::vector<Dimension> dimensions;
  std::vector<std::optional<std::size_t>> dimension_of_axis;  // none for an axis of one position
  std::uint64_t row_words = 0;
  std::uint64_t segment_words =
      0;  // the unit of labelling: a row, an equal part of one, or a sheet
  std::uint64_t slab_words = 0;
  std::uint64_t slab_count = 1;
};

}  // namespace gamesum::sliced
