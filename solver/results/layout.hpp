#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/bits.hpp"
#include "base/function_ref.hpp"
#include "graph/model/product.hpp"
#include "solver/results/values.hpp"

namespace gamesum {

struct LayoutAxis {
  std::size_t axis = 0;      // its place in Product::axes()
  std::uint64_t size = 1;    // as in the product
  std::uint64_t stride = 1;  // as in the product
  std::uint64_t extent = 1;  // of one slab

  [[nodiscard]] std::uint64_t slabs() const { return ceil_div(size, extent); }
  bool operator==(const LayoutAxis&) const = default;
};

struct SlabBit {
  std::uint64_t slab = 0;
  std::uint64_t bit = 0;  // in that slab's words
};

// How a table is cut into slabs, and where a position's bit lies. A slab is a box of the same
// extents everywhere, and slabs are numbered like positions, the first axis most significant.
//
//   axes:      a0  a1 | a2  a3        the last `row_axes` are packed into the bits of a row,
//              rows   | bits          the others number the rows of a slab
//
//   bit = (x0 * extent1 + x1) * 64 * row_words + x2 * extent3 + x3,  x counted from the origin
//
// Only the first axis of a row may be cut. Bits past a row's end or the game's edge are 0.
class Layout {
 public:
  // `axes` holds each axis of the product once.
  Layout(std::vector<LayoutAxis> axes, std::size_t row_axes);

  [[nodiscard]] std::span<const LayoutAxis> axes() const { return axes_; }
  [[nodiscard]] std::size_t row_axes() const { return row_axes_; }
  [[nodiscard]] std::size_t outer_axes() const { return axes_.size() - row_axes_; }
  [[nodiscard]] std::uint64_t row_bits() const { return row_bits_; }
  [[nodiscard]] std::uint64_t row_words() const { return words_for(row_bits_); }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t slab_words() const { return rows_ * row_words(); }
  [[nodiscard]] std::uint64_t slab_count() const { return slab_count_; }
  [[nodiscard]] std::uint64_t bit_stride(std::size_t place) const { return bit_strides_[place]; }
  bool operator==(const Layout&) const = default;

  // Where an axis of the product is in `axes()`.
  [[nodiscard]] std::size_t place_of(std::size_t axis) const;

  // The memory that so many threads take, with a slab each.
  [[nodiscard]] double bytes_of_slabs(std::uint64_t threads) const;

  // The least coordinates in a slab, by layout axis.
  [[nodiscard]] std::vector<std::uint64_t> origin(std::uint64_t slab) const;
  [[nodiscard]] std::uint64_t positions_in(std::uint64_t slab) const;

  // Sets those bits of a slab that are positions.
  void mark_positions(std::uint64_t slab, std::span<Word> words) const;

  [[nodiscard]] SlabBit locate(PositionId position) const;
  [[nodiscard]] PositionId position_at(SlabBit place) const;

  // Consecutive bits whose positions differ only on the last axis, by its stride.
  struct Run {
    std::uint64_t first_bit = 0;
    std::uint64_t length = 0;
    PositionId first{};
    std::uint64_t stride = 1;
  };

  // Covers each position of a slab once, in the order of its bits.
  void for_each_run(std::uint64_t slab, FunctionRef<void(const Run&)> visit) const;

 private:
  std::vector<LayoutAxis> axes_;
  std::vector<std::uint64_t> bit_strides_;
  std::size_t row_axes_;
  std::uint64_t row_bits_ = 1;
  std::uint64_t rows_ = 1;
  std::uint64_t slab_count_ = 1;
};

// The layout of a game's table, whichever engine and tasks label it. Checkpoints hold blocks of it,
// so the rule is part of their format.
[[nodiscard]] Layout stored_layout(const Product& game, Measure measure = Measure::outcome);

}  // namespace gamesum
