// What is kept of a finished slab. Later slabs read only the slices near its far sides, so for
// each plane and cut dimension a region of that thickness is kept; or, if that is no less, the
// whole plane. One slab's copy of a region is a halo.
#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "solver/sliced/plan/circuit.hpp"

namespace gamesum::sliced {

struct HaloRegion {
  std::size_t plane = 0;
  std::size_t dimension = 0;
  std::uint64_t first = 0;  // the first slice that is kept; in the row, the first word
  std::uint64_t words = 0;
  bool is_carry = false;          // its one slice is then the OR of all up to the slab's last
  bool is_read_in_place = false;  // by a slab that meanwhile writes its own
  std::vector<std::uint64_t> word_strides;  // by outer dimension

  // How many blocks ahead, by dimension, the farthest readers lie.
  std::set<Blocks> readers;

  // Whether every reader lies ahead in dimension `d`, so that its last block needs no halo.
  [[nodiscard]] bool is_read_only_along(std::size_t d) const;
  [[nodiscard]] std::uint64_t reach_along(std::size_t d) const;
};

class HaloRegions {
 public:
  // `graph_reach[d]` bounds how many blocks an arc spans in dimension d.
  HaloRegions(const Geometry& geometry, const Circuit& circuit, const Blocks& graph_reach);
  explicit HaloRegions(std::vector<HaloRegion> regions) : regions_(std::move(regions)) {}

  [[nodiscard]] std::size_t size() const { return regions_.size(); }
  [[nodiscard]] const HaloRegion& operator[](std::size_t region) const { return regions_[region]; }

  static constexpr std::size_t none = ~std::size_t{0};

  // The region that serves a slab which lies ahead first in `dimension`, if any reads from there.
  [[nodiscard]] std::size_t serving(std::size_t plane, std::size_t dimension) const {
    return serving_[plane][dimension];
  }

  // The carry of a plane along a dimension, or `none`.
  [[nodiscard]] std::size_t carry(std::size_t plane, std::size_t dimension) const;

 private:
  void add_regions(const Geometry& geometry, std::size_t plane, const Blocks& thickness);
  void add_carry(const Geometry& geometry, std::size_t plane, std::size_t dimension);
  void add_readers(const Geometry& geometry, const Tap& tap, const Blocks& graph_reach);

  std::vector<HaloRegion> regions_;
  std::vector<std::vector<std::size_t>> serving_;
};

}  // namespace gamesum::sliced
