// The sparse-space method (Berlekamp, Conway and Guy, Winning Ways). Call a value common if it has
// an odd number of a mask's bits, and rare otherwise. The XOR of two values is common only if one
// of them is rare, so the splits with a rare part give every common option. With a good mask they
// are few. The other splits are scanned only until the least value still missing is a common one,
// which seldom takes long. The mask decides the speed, never the result.
#include "lab/theory/splitting.hpp"

#include <algorithm>
#include <bit>

namespace gamesum {
namespace {

class SplittingValues {
 public:
  explicit SplittingValues(SplitRule rule) : rule_(std::move(rule)) {}

  std::uint32_t operator()(std::span<const std::uint32_t> values) {
    if (std::has_single_bit(values.size())) choose_mask(values);
    is_option_.assign(std::size_t{bound_} + 1, 0);
    mark_splits_with_rare_part(values);
    rule_.any_unsplit(values.size(), [values, is_option = is_option_.data()](std::uint64_t left) {
      is_option[values[left]] = 1;
      return false;
    });
    const std::uint32_t value = settle(values);
    if (value == bound_) bound_ *= 2;
    note_if_rare(values.size(), value);
    return value;
  }

 private:
  struct RareHeap {
    std::uint32_t size = 0;
    std::uint32_t value = 0;
  };

  [[nodiscard]] bool is_common(std::uint32_t value) const {
    return std::popcount(value & mask_) % 2 == 1;
  }

  // The Walsh-Hadamard transform of the values' counts gives each mask's rare less common heaps.
  void choose_mask(std::span<const std::uint32_t> values) {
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

  void note_if_rare(std::uint64_t heap, std::uint32_t value) {
    if (mask_ != 0 && heap != 0 && !is_common(value)) {
      rare_.push_back({static_cast<std::uint32_t>(heap), value});
    }
  }

  void mark_splits_with_rare_part(std::span<const std::uint32_t> values) {
    std::uint8_t* const is_option = is_option_.data();
    for (const std::uint64_t take : rule_.splits) {
      if (take >= values.size()) break;
      const std::uint64_t rest = values.size() - take;
      const std::span parts(rare_.begin(),
                            std::ranges::lower_bound(rare_, rest, {}, &RareHeap::size));
#pragma GCC unroll 4
      for (const RareHeap part : parts) is_option[part.value ^ values[rest - part.size]] = 1;
    }
    // Equal parts give 0. That value is rare, so `settle` finds it again if a legal split has it.
    if (rule_.parts_differ) is_option[0] = 0;
  }

  std::uint32_t settle(std::span<const std::uint32_t> values) {
    constexpr std::uint64_t splits_between_looks = 128;
    std::uint8_t* const is_option = is_option_.data();
    const std::uint64_t heap = values.size();
    std::uint32_t mex = 0;
    for (std::uint64_t first = 1;; first += splits_between_looks) {
      while (is_option[mex] != 0) ++mex;
      if (is_common(mex) || rule_.splits.empty() || first > heap / 2) return mex;
      for (const std::uint64_t take : rule_.splits) {
        const std::uint64_t end =
            std::min(first + splits_between_looks, rule_.most_split_off(heap, take) + 1);
#pragma GCC unroll 4
        for (std::uint64_t part = first; part < end; ++part) {
          is_option[values[part] ^ values[heap - take - part]] = 1;
        }
      }
    }
  }

  SplitRule rule_;
  std::uint32_t mask_ = 0;  // 0 while no mask makes few heaps rare
  std::vector<RareHeap> rare_;
  std::uint32_t bound_ = 1;  // a power of two above every value
  std::vector<std::uint8_t> is_option_;
};

}  // namespace

std::function<std::uint32_t(std::span<const std::uint32_t>)> splitting_values(
    const SplitRule& rule) {
  return SplittingValues(rule);
}

}  // namespace gamesum
