// The sparse-space method (Berlekamp, Conway and Guy, Winning Ways). Call a value common if it has
// an odd number of a mask's bits, and rare otherwise. The XOR of two values is common only if one
// of them is rare, so the splits with a rare part give every common option. With a good mask they
// are few. The other splits are scanned only until the least value still missing is a common one,
// which seldom takes long. The mask decides the speed, never the result.
#include "lab/theory/splitting.hpp"

#include <algorithm>
#include <bit>

namespace gamesum {

SplittingMoves::SplittingMoves(const HeapRule& rule)
    : takes_any_number(std::holds_alternative<LaskerRule>(rule)),
      parts_differ(std::holds_alternative<GrundysGameRule>(rule)) {
  const auto* octal = std::get_if<OctalRule>(&rule);
  const auto digits = octal != nullptr ? octal->digits : std::vector<std::uint8_t>{4};
  for (std::uint64_t take = 0; take < digits.size(); ++take) {
    if ((digits[take] & 1) != 0) takes_to_none.push_back(take);
    if ((digits[take] & 2) != 0) takes_to_one.push_back(take);
    if ((digits[take] & 4) != 0) takes_to_two.push_back(take);
  }
}

std::uint32_t SplittingValues::next(std::span<const std::uint32_t> values) {
  if (std::has_single_bit(values.size())) choose_mask(values);
  is_option_.assign(std::size_t{bound_} + 1, 0);
  mark_splits_with_rare_part(values);
  mark_unsplit(values);
  const std::uint32_t value = settle(values);
  if (value == bound_) bound_ *= 2;
  note_if_rare(values.size(), value);
  return value;
}

bool SplittingValues::is_common(std::uint32_t value) const {
  return std::popcount(value & mask_) % 2 == 1;
}

// The Walsh-Hadamard transform of the values' counts gives, for every mask, rare less common heaps.
void SplittingValues::choose_mask(std::span<const std::uint32_t> values) {
  std::vector<std::int64_t> excess(bound_);
  for (const std::uint32_t value : values) ++excess[value];
  for (std::uint32_t bit = 1; bit < bound_; bit *= 2) {
    for (std::uint32_t low = 0; low < bound_; ++low) {
      if ((low & bit) != 0) continue;
      const std::int64_t high = excess[low | bit];
      excess[low | bit] = excess[low] - high;
      excess[low] += high;
    }
  }
  const auto best = std::ranges::min_element(excess);
  const bool under_a_third_rare = 3 * *best < -std::ssize(values);
  mask_ = under_a_third_rare ? static_cast<std::uint32_t>(best - excess.begin()) : 0;
  rare_.clear();
  for (std::uint64_t heap = 0; heap < values.size(); ++heap) note_if_rare(heap, values[heap]);
}

void SplittingValues::note_if_rare(std::uint64_t heap, std::uint32_t value) {
  if (mask_ != 0 && heap != 0 && !is_common(value)) {
    rare_.push_back({static_cast<std::uint32_t>(heap), value});
  }
}

void SplittingValues::mark_splits_with_rare_part(std::span<const std::uint32_t> values) {
  std::uint8_t* const is_option = is_option_.data();
  for (const std::uint64_t take : moves_.takes_to_two) {
    if (take >= values.size()) break;
    const std::uint64_t rest = values.size() - take;
    const std::span parts(rare_.begin(),
                          std::ranges::lower_bound(rare_, rest, {}, &RareHeap::size));
#pragma GCC unroll 4
    for (const RareHeap part : parts) is_option[part.value ^ values[rest - part.size]] = 1;
  }
  // Equal parts give 0. That value is rare, so `settle` finds it again if a legal split has it.
  if (moves_.parts_differ) is_option[0] = 0;
}

void SplittingValues::mark_unsplit(std::span<const std::uint32_t> values) {
  const std::uint64_t heap = values.size();
  if (std::ranges::binary_search(moves_.takes_to_none, heap)) is_option_[0] = 1;
  for (const std::uint64_t take : moves_.takes_to_one) {
    if (take < heap) is_option_[values[heap - take]] = 1;
  }
  if (!moves_.takes_any_number) return;
  for (const std::uint32_t value : values) is_option_[value] = 1;
}

std::uint32_t SplittingValues::settle(std::span<const std::uint32_t> values) {
  constexpr std::uint64_t splits_between_looks = 128;
  std::uint8_t* const is_option = is_option_.data();
  const std::uint64_t heap = values.size();
  std::uint32_t mex = 0;
  for (std::uint64_t first = 1;; first += splits_between_looks) {
    while (is_option[mex] != 0) ++mex;
    if (is_common(mex) || moves_.takes_to_two.empty() || first > heap / 2) return mex;
    for (const std::uint64_t take : moves_.takes_to_two) {
      const std::uint64_t end =
          std::min(first + splits_between_looks, moves_.most_split_off(heap, take) + 1);
#pragma GCC unroll 4
      for (std::uint64_t part = first; part < end; ++part) {
        is_option[values[part] ^ values[heap - take - part]] = 1;
      }
    }
  }
}

}  // namespace gamesum
