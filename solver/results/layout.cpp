#include "solver/results/layout.hpp"

#include <algorithm>

namespace gamesum {

Layout::Layout(std::vector<LayoutAxis> axes, std::size_t row_axes)
    : axes_(std::move(axes)), bit_strides_(axes_.size()), row_axes_(row_axes) {
  for (std::size_t a = axes_.size(); a-- > 0;) {
    const bool in_row = a >= outer_axes();
    bit_strides_[a] = in_row ? row_bits_ : rows_ * row_words() * word_bits;
    (in_row ? row_bits_ : rows_) *= axes_[a].extent;
    slab_count_ *= axes_[a].slabs();
  }
}

std::size_t Layout::place_of(std::size_t axis) const {
  return static_cast<std::size_t>(std::ranges::find(axes_, axis, &LayoutAxis::axis) -
                                  axes_.begin());
}

double Layout::bytes_of_slabs(std::uint64_t threads) const {
  return static_cast<double>(std::min(threads, slab_count_)) * static_cast<double>(slab_words()) *
         sizeof(Word);
}

std::vector<std::uint64_t> Layout::origin(std::uint64_t slab) const {
  std::vector<std::uint64_t> least(axes_.size());
  for (std::size_t a = axes_.size(); a-- > 0; slab /= axes_[a].slabs()) {
    least[a] = slab % axes_[a].slabs() * axes_[a].extent;
  }
  return least;
}

std::uint64_t Layout::positions_in(std::uint64_t slab) const {
  const std::vector<std::uint64_t> least = origin(slab);
  std::uint64_t count = 1;
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    count *= std::min(axes_[a].extent, axes_[a].size - least[a]);
  }
  return count;
}

void Layout::mark_positions(std::uint64_t slab, std::span<Word> words) const {
  const std::vector<std::uint64_t> least = origin(slab);
  const auto mark = [&](const auto& self, std::size_t a, std::uint64_t bit) -> void {
    const std::uint64_t length = std::min(axes_[a].extent, axes_[a].size - least[a]);
    if (a == outer_axes()) return set_bits(words, bit, bit + length * bit_strides_[a]);
    for (std::uint64_t x = 0; x < length; ++x) self(self, a + 1, bit + x * bit_strides_[a]);
  };
  mark(mark, 0, 0);
}

SlabBit Layout::locate(PositionId position) const {
  SlabBit place;
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    const LayoutAxis& axis = axes_[a];
    const std::uint64_t coordinate = index_of(position) / axis.stride % axis.size;
    place.slab = place.slab * axis.slabs() + coordinate / axis.extent;
    place.bit += coordinate % axis.extent * bit_strides_[a];
  }
  return place;
}

PositionId Layout::position_at(SlabBit place) const {
  std::uint64_t index = 0;
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    index += place.bit / bit_strides_[a] * axes_[a].stride;
    place.bit %= bit_strides_[a];
  }
  for (std::size_t a = axes_.size(); a-- > 0; place.slab /= axes_[a].slabs()) {
    index += place.slab % axes_[a].slabs() * axes_[a].extent * axes_[a].stride;
  }
  return PositionId{index};
}

void Layout::for_each_run(std::uint64_t slab, FunctionRef<void(const Run&)> visit) const {
  const std::vector<std::uint64_t> least = origin(slab);
  const auto walk = [&](const auto& self, std::size_t a, std::uint64_t bit,
                        std::uint64_t index) -> void {
    const LayoutAxis& axis = axes_[a];
    const std::uint64_t length = std::min(axis.extent, axis.size - least[a]);
    index += least[a] * axis.stride;
    if (a + 1 == axes_.size()) {
      visit({bit, length, PositionId{index}, axis.stride});
      return;
    }
    for (std::uint64_t x = 0; x < length; ++x) {
      self(self, a + 1, bit + x * bit_strides_[a], index + x * axis.stride);
    }
  };
  walk(walk, 0, 0, 0);
}

}  // namespace gamesum
