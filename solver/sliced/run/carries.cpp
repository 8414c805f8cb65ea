#include "solver/sliced/run/carries.hpp"

#include <algorithm>

namespace gamesum::sliced {

void Carries::start(const Blocks& blocks, std::span<Word> planes) {
  constexpr std::uint64_t least_listed_run = 256;
  const Circuit& circuit = plan_.circuit;
  blocks_ = blocks;
  for (std::size_t c = 0; c < circuit.planes.size(); ++c) {
    const std::span<Word> plane = circuit.words_of(c, planes);
    if (const auto d = circuit.running_or_dimension(c); d && blocks[*d] > 0) {
      std::copy_n(earlier(c, *d), plane.size(), plane.begin());
      continue;
    }
    carries_.clear();
    for (const Tap& tap : circuit.planes[c].taps) {
      if (tap.kind != TapKind::all_lower || blocks[tap.shift[0].dimension] == 0) continue;
      carries_.push_back({tap.shift[0].dimension, earlier(tap.source, tap.shift[0].dimension)});
    }
    const auto in_short_runs = std::ranges::partition(carries_, [&](Carry carry) {
      return plan_.geometry.dimensions[carry.dimension].word_stride >= least_listed_run;
    });
    overwrite({carries_.begin(), in_short_runs.begin()}, plane);
    for (const Carry carry : in_short_runs) spread(carry, plane.data());
  }
  is_fresh_ = false;
}

const Word* Carries::earlier(std::size_t plane, std::size_t dimension) {
  --blocks_[dimension];
  const Word* const halo = halos_.find(blocks_, plan_.regions.carry(plane, dimension));
  ++blocks_[dimension];
  return halo;
}

// All in one pass, run by run of the innermost dimension among them.
void Carries::overwrite(std::span<const Carry> carries, std::span<Word> plane) {
  if (carries.empty()) {
    if (!is_fresh_) std::ranges::fill(plane, 0);
    return;
  }
  const auto& dimensions = plan_.geometry.dimensions;
  const std::uint64_t run =
      dimensions[std::ranges::max(carries, {}, &Carry::dimension).dimension].word_stride;
  targets_.clear();
  sources_.clear();
  for (std::uint64_t w = 0; w < plane.size(); w += run) {
    targets_.push_back({&plane[w], carries.size()});
    for (const auto [d, words] : carries) {
      const std::uint64_t stride = dimensions[d].word_stride;
      sources_.push_back(words + w / (stride * dimensions[d].extent) * stride + w % stride);
    }
  }
  gather_slices(targets_, sources_.data(), {.runs = 1, .run_words = run, .overwrites = true});
}

void Carries::spread(Carry carry, Word* plane) {
  const Dimension& dimension = plan_.geometry.dimensions[carry.dimension];
  sources_.assign(dimension.extent, carry.words);
  targets_.clear();
  for (std::uint64_t x = 0; x < dimension.extent; ++x) {
    targets_.push_back({plane + x * dimension.word_stride, 1});
  }
  gather_slices(targets_, sources_.data(),
                slices_across(plan_.geometry, carry.dimension, dimension.extent, 1));
}

void Carries::keep(std::span<const Word> planes) {
  for (std::size_t number = 0; number < plan_.regions.size(); ++number) {
    const HaloRegion& region = plan_.regions[number];
    if (!region.is_carry) continue;
    const std::span<const Word> plane = plan_.circuit.words_of(region.plane, planes);
    const bool is_running_or = plan_.circuit.running_or_dimension(region.plane).has_value();
    halos_.pass_on(blocks_, number, [&](std::span<Word> halo) {
      if (!is_running_or) return add_slices(region.dimension, plane.data(), halo.data());
      std::ranges::copy(plane, halo.begin());
    });
  }
}

void Carries::add_slices(std::size_t dimension, const Word* plane, Word* halo) {
  const std::uint64_t extent = plan_.geometry.dimensions[dimension].extent;
  const std::uint64_t stride = plan_.geometry.dimensions[dimension].word_stride;
  sources_.clear();
  for (std::uint64_t x = 0; x < extent; ++x) sources_.push_back(plane + x * stride);
  targets_ = {{halo, extent}};
  SliceShape shape = slices_across(plan_.geometry, dimension, 1, extent);
  shape.overwrites = blocks_[dimension] == 0;
  gather_slices(targets_, sources_.data(), shape);
}

}  // namespace gamesum::sliced
