#include "solver/sliced/faces.hpp"

#include <algorithm>

namespace gamesum::sliced {
namespace {

Face cut_face(const Geometry& geometry, std::size_t channel, std::size_t dimension,
              std::uint64_t thickness) {
  Face face{channel, dimension, geometry.dimensions[dimension].extent - thickness};
  face.words = geometry.row_words;
  if (dimension == geometry.row()) {
    face.first /= word_bits;
    face.words -= face.first;
  }
  face.word_strides.resize(geometry.row());
  for (std::size_t d = geometry.row(); d-- > 0;) {
    face.word_strides[d] = face.words;
    face.words *= d == dimension ? thickness : geometry.dimensions[d].extent;
  }
  return face;
}

std::uint64_t blocks_ahead(const Geometry& geometry, const Tap& tap, Offset offset,
                           const Blocks& graph_reach) {
  const Dimension& dimension = geometry.dimensions[offset.dimension];
  if (!dimension.is_cut()) return 0;
  if (tap.kind == TapKind::arcs) return graph_reach[offset.dimension];
  return ceil_div(static_cast<std::uint64_t>(offset.distance), dimension.extent);
}

}  // namespace

bool Face::is_read_only_along(std::size_t d) const {
  if (first > 0) return d == dimension;
  return std::ranges::all_of(readers, [d](const Blocks& ahead) {
    return ahead[d] > 0 && std::ranges::count(ahead, 0) + 1 == std::ssize(ahead);
  });
}

std::uint64_t Face::reach_along(std::size_t d) const {
  std::uint64_t reach = 0;
  for (const Blocks& ahead : readers) reach = std::max(reach, ahead[d]);
  return reach;
}

Faces::Faces(const Geometry& geometry, const Circuit& circuit, const Blocks& graph_reach) {
  const Blocks zeros(geometry.dimensions.size());
  std::vector thickness(circuit.channels.size(), zeros);
  for (const Channel& channel : circuit.channels) {
    for (const Tap& tap : channel.taps) {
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
  for (std::size_t channel = 0; channel < thickness.size(); ++channel) {
    add_faces(geometry, channel, thickness[channel]);
    if (const auto d = circuit.tally_dimension(channel)) add_summary(geometry, channel, *d);
  }
  for (const Channel& channel : circuit.channels) {
    for (const Tap& tap : channel.taps) add_readers(geometry, tap, graph_reach);
  }
}

void Faces::add_faces(const Geometry& geometry, std::size_t channel, const Blocks& thickness) {
  const std::size_t before = faces_.size();
  std::vector<std::size_t>& serving = serving_.emplace_back(thickness.size(), none);
  for (std::size_t d = 0; d < thickness.size(); ++d) {
    if (thickness[d] == 0) continue;
    serving[d] = faces_.size();
    faces_.push_back(cut_face(geometry, channel, d, thickness[d]));
  }
  // A face as thick as the slab holds all the others.
  const auto whole = std::ranges::find(faces_.begin() + static_cast<std::ptrdiff_t>(before),
                                       faces_.end(), std::uint64_t{0}, &Face::first);
  if (whole == faces_.end()) return;
  std::swap(faces_[before], *whole);
  faces_.resize(before + 1);
  std::ranges::fill(serving, before);
}

void Faces::add_summary(const Geometry& geometry, std::size_t channel, std::size_t dimension) {
  if (!geometry.dimensions[dimension].is_cut() || summary(channel, dimension) != none) return;
  Blocks ahead(geometry.dimensions.size());
  ahead[dimension] = 1;
  Face& face = faces_.emplace_back(cut_face(geometry, channel, dimension, 1));
  face.is_summary = true;
  face.readers = {ahead};
}

void Faces::add_readers(const Geometry& geometry, const Tap& tap, const Blocks& graph_reach) {
  Blocks ahead(geometry.dimensions.size());
  for (auto offset = tap.shift.rbegin(); offset != tap.shift.rend(); ++offset) {
    ahead[offset->dimension] = blocks_ahead(geometry, tap, *offset, graph_reach);
    if (ahead[offset->dimension] == 0) continue;
    if (tap.kind != TapKind::all_lower) {
      faces_[serving(tap.source, offset->dimension)].readers.insert(ahead);
    } else {
      add_summary(geometry, tap.source, offset->dimension);
    }
  }
}

std::size_t Faces::summary(std::size_t channel, std::size_t dimension) const {
  const auto found = std::ranges::find_if(faces_, [&](const Face& face) {
    return face.is_summary && face.channel == channel && face.dimension == dimension;
  });
  return found == faces_.end() ? none : static_cast<std::size_t>(found - faces_.begin());
}

}  // namespace gamesum::sliced
