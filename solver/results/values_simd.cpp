#include "solver/results/values_simd.hpp"

#include <algorithm>
#include <array>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/results/values_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

#include "base/masks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gamesum::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Cell>
using CellTag = hn::CappedTag<Cell, word_bits>;

template <class Cell>
std::uint32_t largest_cell(std::span<const Cell> cells) {
  const CellTag<Cell> d;
  auto most = hn::Zero(d);
  for (std::size_t i = 0; i < cells.size(); i += hn::Lanes(d)) {
    most = hn::Max(most, hn::LoadU(d, &cells[i]));
  }
  std::array<Cell, word_bits> lanes{};
  hn::StoreU(most, d, lanes.data());
  return std::ranges::max(lanes);
}

template <class Cell>
void keep_matching_cells(std::span<Word> words, std::span<const Cell> cells, ValuePattern pattern) {
  if (cell_bytes_for(pattern.bits) > sizeof(Cell)) return std::fill(words.begin(), words.end(), 0);
  const CellTag<Cell> d;
  const auto masks = hn::Set(d, static_cast<Cell>(pattern.mask));
  const auto wanteds = hn::Set(d, static_cast<Cell>(pattern.bits));
  for (std::size_t w = 0; w < words.size(); ++w) {
    Word matches = 0;
    for (std::size_t i = 0; i < word_bits; i += hn::Lanes(d)) {
      const auto values = hn::And(hn::LoadU(d, &cells[w * word_bits + i]), masks);
      matches |= lane_bits(d, hn::Eq(values, wanteds)) << i;
    }
    words[w] &= matches;
  }
}

// One pass of comparisons for each value, over pieces that stay in the first cache.
template <class Cell>
void tally_few_values(std::span<const Cell> cells, std::uint32_t largest, std::uint32_t* tallies) {
  constexpr std::size_t piece_cells = 8192;
  const CellTag<Cell> d;
  for (std::size_t first = 0; first < cells.size(); first += piece_cells) {
    const std::size_t end = std::min(first + piece_cells, cells.size());
    std::size_t zeros = end - first;
    for (std::uint32_t value = 1; value <= largest; ++value) {
      const auto wanted = hn::Set(d, static_cast<Cell>(value));
      std::size_t count = 0;
#pragma GCC unroll 4
      for (std::size_t i = first; i < end; i += hn::Lanes(d)) {
        count += hn::CountTrue(d, opaque(hn::Eq(hn::LoadU(d, &cells[i]), wanted)));
      }
      tallies[value * tallies_per_value] += static_cast<std::uint32_t>(count);
      zeros -= count;
    }
    tallies[0] += static_cast<std::uint32_t>(zeros);
  }
}

template <class Cell>
void tally_cells(std::span<const Cell> cells, std::uint32_t largest, std::uint32_t* tallies) {
  constexpr std::size_t group = 32;  // cells that are counted at once if they are equal
  const hn::CappedTag<Cell, group> d;
  if (largest < hn::Lanes(CellTag<Cell>())) return tally_few_values(cells, largest, tallies);
  for (std::size_t first = 0; first < cells.size(); first += group) {
    const Cell* const own = &cells[first];
    auto unlike = hn::Zero(d);
    for (std::size_t i = 0; i < group; i += hn::Lanes(d)) {
      unlike = hn::Or(unlike, hn::Xor(hn::LoadU(d, own + i), hn::Set(d, own[0])));
    }
    if (hn::AllTrue(d, hn::Eq(unlike, hn::Zero(d)))) {
      tallies[own[0] * tallies_per_value] += group;
      continue;
    }
#pragma GCC unroll 32
    for (std::size_t i = 0; i < group; ++i)
      ++tallies[own[i] * tallies_per_value + i % tallies_per_value];
  }
}

std::uint32_t largest_of_kernel(const Values& values) {
  return std::visit([](auto cells) { return largest_cell(cells); }, values);
}

void keep_matches_kernel(std::span<Word> words, const Values& values, ValuePattern pattern) {
  std::visit([&](auto cells) { keep_matching_cells(words, cells, pattern); }, values);
}

void tally_values_kernel(const Values& values, std::uint32_t largest, std::uint32_t* tallies) {
  std::visit([&](auto cells) { tally_cells(cells, largest, tallies); }, values);
}

}  // namespace gamesum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum {

std::uint32_t largest_of(const Values& values) {
  return GAMESUM_DISPATCH(largest_of_kernel)(values);
}

void keep_matches(std::span<Word> words, const Values& values, ValuePattern pattern) {
  GAMESUM_DISPATCH(keep_matches_kernel)(words, values, pattern);
}

void tally_values(const Values& values, std::uint32_t largest, std::span<std::uint32_t> tallies) {
  GAMESUM_DISPATCH(tally_values_kernel)(values, largest, tallies.data());
}

}  // namespace gamesum
#endif
