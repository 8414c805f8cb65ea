#include "solver/results/values_simd.hpp"

#include <algorithm>
#include <array>

#include "base/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/results/values_simd.cpp"
#include <hwy/foreach_target.h>
// Only after foreach_target.h, which compiles this file once for each target.
#include <hwy/highway.h>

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
void keep_matches(std::span<Word> words, std::span<const Cell> cells, std::uint32_t mask,
                  std::uint32_t wanted) {
  const CellTag<Cell> d;
  const auto masks = hn::Set(d, static_cast<Cell>(mask));
  const auto wanteds = hn::Set(d, static_cast<Cell>(wanted));
  for (std::size_t w = 0; w < words.size(); ++w) {
    Word matches = 0;
    for (std::size_t i = 0; i < word_bits; i += hn::Lanes(d)) {
      const auto values = hn::And(hn::LoadU(d, &cells[w * word_bits + i]), masks);
      Word bits = 0;
      hn::StoreMaskBits(d, hn::Eq(values, wanteds), reinterpret_cast<std::uint8_t*>(&bits));
      matches |= bits << i;
    }
    words[w] &= matches;
  }
}

std::uint32_t largest_of_kernel(const Values& values) {
  return std::visit([](auto cells) { return largest_cell(cells); }, values);
}

void keep_matches_kernel(std::span<Word> words, const Values& values, std::uint32_t mask,
                         std::uint32_t wanted) {
  std::visit([&](auto cells) { keep_matches(words, cells, mask, wanted); }, values);
}

}  // namespace gamesum::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gamesum {

std::uint32_t largest_of(const Values& values) {
  return GAMESUM_DISPATCH(largest_of_kernel)(values);
}

void keep_p_positions(std::span<Word> words, const Values& values, Measure measure, bool misere) {
  const bool by_parity = measure == Measure::remoteness;
  const auto kernel = GAMESUM_DISPATCH(keep_matches_kernel);
  kernel(words, values, by_parity ? 1 : UINT32_MAX, by_parity && misere ? 1 : 0);
}

}  // namespace gamesum
#endif
