#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/gather_simd.hpp"
#include "solver/sliced/parcels.hpp"

namespace gamesum::sliced {

// Moves bits between a slab's channels, which lie one after another, and the parcels, other
// than summaries.
class Transfer {
 public:
  Transfer(const Plan& plan, ParcelStore& parcels) : plan_(plan), parcels_(parcels) {}

  // ORs in what the taps read of earlier slabs.
  void import(const Blocks& blocks, std::span<Word> channels);

  // Keeps the faces of that slab which later slabs read.
  void keep(std::span<const Word> channels);

 private:
  // A piece is a box that one tap moves from one earlier slab; this is its side in one dimension.
  struct Side {
    std::uint64_t from = 0;
    std::uint64_t to = 0;
    std::uint64_t length = 0;
  };

  struct Loop {
    std::uint64_t count = 1;
    std::uint64_t from_stride = 0;
    std::uint64_t to_stride = 0;
  };

  void import_slices(std::span<const Tap> taps, Word* channel);
  void import_shift(const Tap& tap, std::span<const Offset> rest, Word* channel);
  void import_piece(std::size_t source_channel, Word* channel);
  static void or_piece(std::span<const Loop> loops, const Word* from, Word* to, Side bits);

  const Plan& plan_;
  ParcelStore& parcels_;
  Blocks own_;
  Blocks source_;
  std::vector<Side> sides_;
  std::vector<Loop> loops_;
  std::vector<SliceTarget> slice_targets_;
  std::vector<const Word*> slice_sources_;
};

}  // namespace gamesum::sliced
