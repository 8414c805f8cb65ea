#include "solver/sliced/plan/regions.hpp"

#include <algorithm>

namespace gamesum::sliced {
namespace {

HaloRegion cut_region(const Geometry& geometry, std::size_t plane, std::size_t dimension,
                      std::uint64_t thickness) {
  HaloRegion region{plane, dimension, geometry.dimensions[dimension].extent - thickness};
  region.words = geometry.row_words;
  if (dimension == geometry.row()) {
    region.first /= word_bits;
    region.words -= region.first;
  }
  region.word_strides.resize(geometry.row());
  for (std::size_t d = geometry.row(); d-- > 0;) {
    region.word_strides[d] = region.words;
    region.words *= d == dimension ? thickness : geometry.dimensions[d].extent;
  }
  return region;
}

std::uint64_t blocks_ahead(const Geometry& geometry, const Tap& tap, Offset offset,
                           const Blocks& graph_reach) {
  const Dimension& dimension = geometry.dimensions[offset.dimension];
  if (!dimension.is_cut()) return 0;
  if (tap.kind == TapKind::arcs) return graph_reach[offset.dimension];
  return ceil_div(static_cast<std::uint64_t>(offset.distance), dimension.extent);
}

}  // namespace

bool HaloRegion::is_read_only_along(std::size_t d) const {
  if (first > 0) return d == dimension;
  return std::ranges::all_of(readers, [d](const Blocks& ahead) {
    return ahead[d] > 0 && std::ranges::count(ahead, 0) + 1 == std::ssize(ahead);
  });
}

std::uint64_t HaloRegion::reach_along(std::size_t d) const {
  std::uint64_t reach = 0;
  for (const Blocks& ahead : readers) reach = std::max(reach, ahead[d]);
  return reach;
}

HaloRegions::HaloRegions(const Geometry& geometry, const Circuit& circuit,
                         const Blocks& graph_reach) {
  const Blocks zeros(geometry.dimensions.size());
  std::vector thickness(circuit.planes.size(), zeros);
  for (const Plane& plane : circuit.planes) {
    for (const Tap& tap : plane.taps) {
      for (const Offset offset : tap.shift) {
        if (tap.kind == TapKind::all_lower || blocks_ahead(geometry, tap, offset, graph_reach) == 0)
          continue;
        const std::uint64_t extent = geometry.dimensions[offset.dimension].extent;
        const auto distance = static_cast<std::uint64_t>(offset.distance);
        std::uint64_t& slices = thickness[tap.source][offset.dimension];
        slices = std::max(slices, tap.kind == TapKind::arcs ? extent : std::min(distance, extent));
      }
    }
  }
  for (std::size_t plane = 0; plane < thickness.size(); ++plane) {
    add_regions(geometry, plane, thickness[plane]);
    if (const auto d = circuit.running_or_dimension(plane)) add_carry(geometry, plane, *d);
  }
  for (const Plane& plane : circuit.planes) {
    for (const Tap& tap : plane.taps) add_readers(geometry, tap, graph_reach);
  }
}

void HaloRegions::add_regions(const Geometry& geometry, std::size_t plane,
                              const Blocks& thickness) {
  const std::size_t before = regions_.size();
  std::vector<std::size_t>& serving = serving_.emplace_back(thickness.size(), none);
  for (std::size_t d = 0; d < thickness.size(); ++d) {
    if (thickness[d] == 0) continue;
    serving[d] = regions_.size();
    regions_.push_back(cut_region(geometry, plane, d, thickness[d]));
  }
  // A region as thick as the slab holds all the others.
  const auto whole = std::ranges::find(regions_.begin() + static_cast<std::ptrdiff_t>(before),
                                       regions_.end(), std::uint64_t{0}, &HaloRegion::first);
  if (whole == regions_.end()) return;
  std::swap(regions_[before], *whole);
  regions_.resize(before + 1);
  std::ranges::fill(serving, before);
}

void HaloRegions::add_carry(const Geometry& geometry, std::size_t plane, std::size_t dimension) {
  if (!geometry.dimensions[dimension].is_cut() || carry(plane, dimension) != none) return;
  Blocks ahead(geometry.dimensions.size());
  ahead[dimension] = 1;
  HaloRegion& region = regions_.emplace_back(cut_region(geometry, plane, dimension, 1));
  region.is_carry = true;
  region.readers = {ahead};
}

void HaloRegions::add_readers(const Geometry& geometry, const Tap& tap, const Blocks& graph_reach) {
  Blocks ahead(geometry.dimensions.size());
  for (auto offset = tap.shift.rbegin(); offset != tap.shift.rend(); ++offset) {
    ahead[offset->dimension] = blocks_ahead(geometry, tap, *offset, graph_reach);
    if (ahead[offset->dimension] == 0) continue;
    if (tap.kind != TapKind::all_lower) {
      regions_[serving(tap.source, offset->dimension)].readers.insert(ahead);
    } else {
      add_carry(geometry, tap.source, offset->dimension);
    }
  }
}

std::size_t HaloRegions::carry(std::size_t plane, std::size_t dimension) const {
  const auto found = std::ranges::find_if(regions_, [&](const HaloRegion& region) {
    return region.is_carry && region.plane == plane && region.dimension == dimension;
  });
  return found == regions_.end() ? none : static_cast<std::size_t>(found - regions_.begin());
}

}  // namespace gamesum::sliced
