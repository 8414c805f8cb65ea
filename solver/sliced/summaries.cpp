#include "solver/sliced/summaries.hpp"

#include <algorithm>

namespace gamesum::sliced {

void Summaries::start(const Blocks& blocks, std::span<Word> channels) {
  constexpr std::uint64_t least_listed_run = 256;
  const Circuit& circuit = plan_.circuit;
  blocks_ = blocks;
  for (std::size_t c = 0; c < circuit.channels.size(); ++c) {
    const std::span<Word> channel = circuit.words_of(c, channels);
    if (const auto d = circuit.tally_dimension(c); d && blocks[*d] > 0) {
      std::copy_n(earlier(c, *d), channel.size(), channel.begin());
      continue;
    }
    summaries_.clear();
    for (const Tap& tap : circuit.channels[c].taps) {
      if (tap.kind != TapKind::all_lower || blocks[tap.shift[0].dimension] == 0) continue;
      summaries_.push_back({tap.shift[0].dimension, earlier(tap.source, tap.shift[0].dimension)});
    }
    const auto in_short_runs = std::ranges::partition(summaries_, [&](Summary summary) {
      return plan_.geometry.dimensions[summary.dimension].word_stride >= least_listed_run;
    });
    overwrite({summaries_.begin(), in_short_runs.begin()}, channel);
    for (const Summary summary : in_short_runs) spread(summary, channel.data());
  }
  is_fresh_ = false;
}

const Word* Summaries::earlier(std::size_t channel, std::size_t dimension) {
  --blocks_[dimension];
  const Word* const parcel = parcels_.await(blocks_, plan_.faces.summary(channel, dimension));
  ++blocks_[dimension];
  return parcel;
}

// All in one pass, run by run of the innermost dimension among them.
void Summaries::overwrite(std::span<const Summary> summaries, std::span<Word> channel) {
  if (summaries.empty()) {
    if (!is_fresh_) std::ranges::fill(channel, 0);
    return;
  }
  const auto& dimensions = plan_.geometry.dimensions;
  const std::uint64_t run =
      dimensions[std::ranges::max(summaries, {}, &Summary::dimension).dimension].word_stride;
  targets_.clear();
  sources_.clear();
  for (std::uint64_t w = 0; w < channel.size(); w += run) {
    targets_.push_back({&channel[w], summaries.size()});
    for (const auto [d, words] : summaries) {
      const std::uint64_t stride = dimensions[d].word_stride;
      sources_.push_back(words + w / (stride * dimensions[d].extent) * stride + w % stride);
    }
  }
  gather_slices(targets_, sources_.data(), {.runs = 1, .run_words = run, .overwrites = true});
}

void Summaries::spread(Summary summary, Word* channel) {
  const Dimension& dimension = plan_.geometry.dimensions[summary.dimension];
  sources_.assign(dimension.extent, summary.words);
  targets_.clear();
  for (std::uint64_t x = 0; x < dimension.extent; ++x) {
    targets_.push_back({channel + x * dimension.word_stride, 1});
  }
  gather_slices(targets_, sources_.data(),
                slices_across(plan_.geometry, summary.dimension, dimension.extent, 1));
}

void Summaries::keep(std::span<const Word> channels) {
  for (std::size_t number = 0; number < plan_.faces.size(); ++number) {
    const Face& face = plan_.faces[number];
    if (!face.is_summary) continue;
    const std::span<const Word> channel = plan_.circuit.words_of(face.channel, channels);
    const bool is_tally = plan_.circuit.tally_dimension(face.channel).has_value();
    parcels_.pass_on(blocks_, number, [&](std::span<Word> parcel) {
      if (!is_tally) return add_slices(face.dimension, channel.data(), parcel.data());
      std::ranges::copy(channel, parcel.begin());
    });
  }
}

void Summaries::add_slices(std::size_t dimension, const Word* channel, Word* parcel) {
  const std::uint64_t extent = plan_.geometry.dimensions[dimension].extent;
  const std::uint64_t stride = plan_.geometry.dimensions[dimension].word_stride;
  sources_.clear();
  for (std::uint64_t x = 0; x < extent; ++x) sources_.push_back(channel + x * stride);
  targets_ = {{parcel, extent}};
  SliceShape shape = slices_across(plan_.geometry, dimension, 1, extent);
  shape.overwrites = blocks_[dimension] == 0;
  gather_slices(targets_, sources_.data(), shape);
}

}  // namespace gamesum::sliced
