#include "solver/sliced/run/transfer.hpp"

#include <algorithm>

#include "base/words_simd.hpp"

namespace gamesum::sliced {
namespace {

// How many of the first taps read one region along one outer dimension.
std::size_t taps_along_one_dimension(std::span<const Tap> taps, const Geometry& geometry) {
  const auto is_alike = [&](const Tap& tap) {
    return tap.kind != TapKind::all_lower && tap.source == taps[0].source &&
           tap.shift.size() == 1 && tap.shift[0].dimension == taps[0].shift[0].dimension &&
           tap.shift[0].dimension != geometry.row();
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(taps, is_alike) - taps.begin());
}

void copy_region(const Geometry& geometry, const HaloRegion& region, const Word* plane,
                 std::span<Word> halo) {
  const Dimension& dimension = geometry.dimensions[region.dimension];
  const bool in_row = region.dimension == geometry.row();
  const std::uint64_t period =
      in_row ? geometry.row_words : dimension.extent * dimension.word_stride;
  const std::uint64_t skipped = region.first * dimension.word_stride;
  const std::uint64_t run = skipped == 0 ? geometry.slab_words : period - skipped;
  for (std::uint64_t i = 0; i * run < halo.size(); ++i) {
    std::copy_n(plane + skipped + i * period, run, &halo[i * run]);
  }
}

}  // namespace

void Transfer::import(const Blocks& blocks, std::span<Word> planes) {
  own_ = source_ = blocks;
  sides_.clear();
  for (const Dimension& dimension : plan_.geometry.dimensions) {
    sides_.push_back({0, 0, dimension.extent});
  }
  for (std::size_t c = 0; c < plan_.circuit.planes.size(); ++c) {
    Word* const plane = &planes[plan_.circuit.starts[c]];
    for (std::span<const Tap> taps = plan_.circuit.planes[c].taps; !taps.empty();) {
      const std::size_t alike = taps_along_one_dimension(taps, plan_.geometry);
      if (alike > 0) {
        import_slices(taps.first(alike), plane);
      } else if (taps[0].kind != TapKind::all_lower) {
        import_shift(taps[0], taps[0].shift, plane);
      }
      taps = taps.subspan(std::max<std::size_t>(alike, 1));
    }
  }
}

// For taps of one source along one outer dimension, which is the common case.
void Transfer::import_slices(std::span<const Tap> taps, Word* plane) {
  const std::size_t d = taps[0].shift[0].dimension;
  const Dimension& dimension = plan_.geometry.dimensions[d];
  const std::uint64_t first = own_[d] * dimension.extent;
  if (first == 0) return;
  const std::size_t region_number = plan_.regions.serving(taps[0].source, d);
  if (region_number == HaloRegions::none) return;
  const HaloRegion& region = plan_.regions[region_number];
  const Word* halo = nullptr;
  std::uint64_t first_of_source = first;
  const auto read = [&](std::uint64_t from) {
    if (from >= first) return;
    if (from - first_of_source >= dimension.extent) {
      source_[d] = from / dimension.extent;
      first_of_source = source_[d] * dimension.extent;
      halo = halos_.find(source_, region_number);
    }
    slice_sources_.push_back(halo +
                             (from - first_of_source - region.first) * dimension.word_stride);
  };
  slice_targets_.clear();
  slice_sources_.clear();
  for (std::uint64_t x = 0;
       x < std::min(dimension.length_of(own_[d]), dimension.extent - region.first); ++x) {
    const std::size_t before = slice_sources_.size();
    for (const Tap& tap : taps) {
      if (tap.kind == TapKind::arcs) {
        tap.graph->for_each_successor(first + x, read);
      } else {
        read(first + x - tap.shift[0].distance);
      }
    }
    const std::size_t sources = slice_sources_.size() - before;
    if (sources > 0) slice_targets_.push_back({plane + x * dimension.word_stride, sources});
  }
  source_[d] = own_[d];
  gather_slices(
      slice_targets_, slice_sources_.data(),
      slices_across(plan_.geometry, d, dimension.extent, dimension.extent - region.first));
}

// In each dimension the shifted slab overlaps at most two blocks; every combination is a piece.
void Transfer::import_shift(const Tap& tap, std::span<const Offset> rest, Word* plane) {
  if (rest.empty()) return import_piece(tap.source, plane);
  const std::size_t d = rest[0].dimension;
  const std::uint64_t extent = plan_.geometry.dimensions[d].extent;
  const auto follow = [&](std::uint64_t blocks_back, Side side) {
    if (blocks_back > own_[d] || side.length == 0) return;
    source_[d] = own_[d] - blocks_back;
    sides_[d] = side;
    import_shift(tap, rest.subspan(1), plane);
  };
  const auto distance = static_cast<std::uint64_t>(std::abs(rest[0].distance));
  if (rest[0].distance < 0) {
    follow(0, {distance, 0, extent - distance});
  } else {
    const std::uint64_t within = distance % extent;
    follow(distance / extent, {0, within, extent - within});
    follow(distance / extent + 1, {extent - within, 0, within});
  }
  source_[d] = own_[d];
  sides_[d] = {0, 0, extent};
}

void Transfer::import_piece(std::size_t source_plane, Word* plane) {
  const Geometry& geometry = plan_.geometry;
  const auto first_behind =
      static_cast<std::size_t>(std::ranges::mismatch(source_, own_).in1 - source_.begin());
  if (first_behind == source_.size()) return;
  const std::size_t region_number = plan_.regions.serving(source_plane, first_behind);
  const HaloRegion& region = plan_.regions[region_number];
  const Word* from = halos_.find(source_, region_number);

  Side bits = sides_.back();
  if (region.dimension == geometry.row()) bits.from -= region.first * word_bits;
  // The padding of a whole row is 0, so it may come along, and then rows can join into runs.
  const bool whole_rows = bits.length == geometry.row_bits();
  if (whole_rows) bits.length = geometry.row_words * word_bits;
  loops_.clear();
  for (std::size_t d = geometry.row(); d-- > 0;) {
    const Loop loop{sides_[d].length, region.word_strides[d], geometry.dimensions[d].word_stride};
    from += (sides_[d].from - (d == region.dimension ? region.first : 0)) * loop.from_stride;
    plane += sides_[d].to * loop.to_stride;
    if (loop.count == 1) continue;
    if (whole_rows && loops_.empty() && loop.from_stride == loop.to_stride &&
        loop.to_stride * word_bits == bits.length) {
      bits.length *= loop.count;
    } else if (!loops_.empty() && loop.to_stride == loops_.back().count * loops_.back().to_stride &&
               loop.from_stride == loops_.back().count * loops_.back().from_stride) {
      loops_.back().count *= loop.count;
    } else {
      loops_.push_back(loop);
    }
  }
  if (loops_.empty()) loops_.emplace_back();
  or_piece(loops_, from, plane, bits);
}

void Transfer::or_piece(std::span<const Loop> loops, const Word* from, Word* to, Side bits) {
  const auto [count, from_stride, to_stride] = loops.back();
  if (loops.size() > 1) {
    for (std::uint64_t i = 0; i < count; ++i) {
      or_piece(loops.first(loops.size() - 1), from + i * from_stride, to + i * to_stride, bits);
    }
  } else {
    or_bits({to, bits.to, to_stride}, {from, bits.from, from_stride}, bits.length, count);
  }
}

// False where every tap of this slab's plane would lead out of the game.
bool Transfer::has_reader(std::size_t plane) const {
  const auto stays_inside = [&](Offset offset) {
    const Dimension& dimension = plan_.geometry.dimensions[offset.dimension];
    return offset.distance < 0 ||
           own_[offset.dimension] + offset.distance / dimension.extent < dimension.blocks;
  };
  return std::ranges::any_of(plan_.circuit.planes, [&](const Plane& reader) {
    return std::ranges::any_of(reader.taps, [&](const Tap& tap) {
      return tap.source == plane && std::ranges::all_of(tap.shift, stays_inside);
    });
  });
}

void Transfer::keep(std::span<const Word> planes) {
  for (std::size_t number = 0; number < plan_.regions.size(); ++number) {
    const HaloRegion& region = plan_.regions[number];
    if (region.is_carry || !has_reader(region.plane)) continue;
    const Word* const plane = &planes[plan_.circuit.starts[region.plane]];
    halos_.pass_on(own_, number,
                   [&](std::span<Word> halo) { copy_region(plan_.geometry, region, plane, halo); });
  }
}

}  // namespace gamesum::sliced
