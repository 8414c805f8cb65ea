#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/kernels/gather_simd.hpp"
#include "solver/sliced/run/halos.hpp"

namespace gamesum::sliced {

// Moves bits between a slab's planes, which lie one after another, and the halos, other
// than carries.
class Transfer {
 public:
  Transfer(const Plan& plan, HaloStore& halos) : plan_(plan), halos_(halos) {}

  // ORs in what the taps read of earlier slabs.
  void import(const Blocks& blocks, std::span<Word> planes);

  // Keeps the regions of that slab which later slabs read.
  void keep(std::span<const Word> planes);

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

  [[nodiscard]] bool has_reader(std::size_t plane) const;
  void import_slices(std::span<const Tap> taps, Word* plane);
  void import_shift(const Tap& tap, std::span<const Offset> rest, Word* plane);
  void import_piece(std::size_t source_plane, Word* plane);
  static void or_piece(std::span<const Loop> loops, const Word* from, Word* to, Side bits);

  const Plan& plan_;
  HaloStore& halos_;
  Blocks own_;
  Blocks source_;
  std::vector<Side> sides_;
  std::vector<Loop> loops_;
  std::vector<SliceTarget> slice_targets_;
  std::vector<const Word*> slice_sources_;
};

}  // namespace gamesum::sliced
