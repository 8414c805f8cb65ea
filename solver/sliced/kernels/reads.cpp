#include "solver/sliced/kernels/reads.hpp"

#include <algorithm>

namespace gamesum::sliced {
namespace {

struct LocalTap {
  ReadSource source;
  Read read;
  std::span<const Offset> outer;
  std::vector<std::vector<std::int32_t>> arcs;  // unless a shift: by coordinate, the segments back
};

std::int32_t segments_along(const Geometry& geometry, std::size_t d, std::int64_t distance) {
  return static_cast<std::int32_t>(distance *
                                   (geometry.dimensions[d].word_stride / geometry.segment_words));
}

std::vector<std::vector<std::int32_t>> local_arcs(const Geometry& geometry, const Tap& tap,
                                                  const Blocks& blocks) {
  const std::size_t d = tap.shift[0].dimension;
  const Dimension& dimension = geometry.dimensions[d];
  const Vertex first = blocks[d] * dimension.extent;
  std::vector<std::vector<std::int32_t>> arcs(dimension.extent);
  for (Vertex from = first + 1; from < first + dimension.length_of(blocks[d]); ++from) {
    const auto add_arc = [&](Vertex to) {
      if (to < first) return;
      arcs[from - first].push_back(
          segments_along(geometry, d, static_cast<std::int64_t>(from - to)));
    };
    if (tap.kind == TapKind::arcs) {
      tap.graph->for_each_successor(from, add_arc);
    } else {
      for (Vertex to = first; to < from; ++to) add_arc(to);
    }
  }
  return arcs;
}

std::vector<LocalTap> local_taps(const Plan& plan, std::size_t plane, const Blocks& blocks) {
  const Geometry& geometry = plan.geometry;
  const auto leaves_slab = [&](Offset offset) {
    return static_cast<std::uint64_t>(std::abs(offset.distance)) >=
           geometry.dimensions[offset.dimension].extent;
  };
  std::vector<LocalTap> taps;
  for (const Tap& tap : plan.circuit.planes[plane].taps) {
    if (std::ranges::any_of(tap.shift, leaves_slab)) continue;
    LocalTap local{{tap.source}, {}, tap.shift};
    for (const auto [d, distance] : tap.shift) {
      if (d == geometry.row()) {
        local.source.row_distance = distance;
        local.outer = local.outer.first(local.outer.size() - 1);
      } else {
        local.read.segments_back += segments_along(geometry, d, distance);
      }
    }
    // What a row reads of itself is the work of the resolver, or of the prefix OR.
    if (local.outer.empty() && tap.source == plane) continue;
    if (tap.kind != TapKind::shift) local.arcs = local_arcs(geometry, tap, blocks);
    taps.push_back(std::move(local));
  }
  std::ranges::stable_sort(
      taps, {}, [](const LocalTap& tap) { return tap.outer.empty() ? 0 : tap.outer[0].dimension; });
  return taps;
}

// By outer dimension, the coordinate from which on all read alike.
Blocks last_distinct(const Geometry& geometry, std::span<const std::vector<LocalTap>> planes) {
  Blocks last(geometry.row());
  for (const std::vector<LocalTap>& taps : planes) {
    for (const LocalTap& tap : taps) {
      for (const auto [d, distance] : tap.outer) {
        const bool is_regular = tap.arcs.empty() && distance > 0;
        last[d] = std::max(last[d], is_regular ? distance : geometry.dimensions[d].extent - 1);
      }
    }
  }
  return last;
}

void add_reads(const Geometry& geometry, const LocalTap& tap, const Blocks& at,
               std::vector<Read>& reads) {
  const auto stays_inside = [&](Offset offset) {
    return at[offset.dimension] - offset.distance < geometry.dimensions[offset.dimension].extent;
  };
  if (!tap.arcs.empty()) {
    for (const std::int32_t back : tap.arcs[at[tap.outer[0].dimension]]) {
      reads.push_back({back, tap.read.source});
    }
  } else if (std::ranges::all_of(tap.outer, stays_inside)) {
    reads.push_back(tap.read);
  }
}

// Steps like an odometer. False when it has come full circle.
bool next_coordinates(Blocks& at, const Blocks& last) {
  for (std::size_t d = at.size(); d-- > 0; at[d] = 0) {
    if (++at[d] <= last[d]) return true;
  }
  return false;
}

std::vector<std::uint32_t> patterns_by_segment(const Geometry& geometry, const Blocks& last) {
  std::vector<std::uint32_t> patterns(geometry.segments_per_row());
  patterns.reserve(geometry.slab_words / geometry.segment_words);
  std::uint64_t stride = 1;
  for (std::size_t d = last.size(); d-- > 0; stride *= last[d] + 1) {
    if (geometry.dimensions[d].word_stride < geometry.segment_words) continue;  // within a sheet
    const std::size_t slice = patterns.size();
    for (std::uint64_t x = 1; x < geometry.dimensions[d].extent; ++x) {
      const auto step = static_cast<std::uint32_t>(std::min(x, last[d]) * stride);
      for (std::size_t segment = 0; segment < slice; ++segment)
        patterns.push_back(patterns[segment] + step);
    }
  }
  return patterns;
}

}  // namespace

SlabReads::SlabReads(const Plan& plan, const Blocks& blocks) : planes_(plan.circuit.planes.size()) {
  std::vector<std::vector<LocalTap>> planes(planes_);
  for (std::size_t c = 0; c < planes_; ++c) {
    planes[c] = local_taps(plan, c, blocks);
    for (LocalTap& tap : planes[c]) {
      tap.read.source = static_cast<std::uint32_t>(sources_.size());
      sources_.push_back(tap.source);
    }
  }
  const Blocks last = last_distinct(plan.geometry, planes);
  patterns_ = patterns_by_segment(plan.geometry, last);
  Blocks at(last.size());
  do {
    for (const std::vector<LocalTap>& taps : planes) {
      for (const LocalTap& tap : taps) add_reads(plan.geometry, tap, at, reads_);
      starts_.push_back(reads_.size());
    }
  } while (next_coordinates(at, last));
}

}  // namespace gamesum::sliced
