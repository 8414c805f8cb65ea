#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/families/heap_rule.hpp"

namespace gamesum {

// The moves of an octal game, Grundy's game or Lasker's Nim, sorted by what they leave.
struct SplittingMoves {
  explicit SplittingMoves(const HeapRule& rule);

  std::vector<std::uint64_t> takes_to_none;
  std::vector<std::uint64_t> takes_to_one;
  std::vector<std::uint64_t> takes_to_two;
  bool takes_any_number = false;
  bool parts_differ = false;

  // The most that the smaller part can be when `take` is taken from `heap`; 0 for no split.
  [[nodiscard]] std::uint64_t most_split_off(std::uint64_t heap, std::uint64_t take) const {
    return heap > take ? (heap - take - (parts_differ ? 1 : 0)) / 2 : 0;
  }
};

// The Grundy values of such a game, one after another.
class SplittingValues {
 public:
  explicit SplittingValues(const HeapRule& rule) : moves_(rule) {}

  // `values` holds all the earlier results.
  [[nodiscard]] std::uint32_t next(std::span<const std::uint32_t> values);

 private:
  struct RareHeap {
    std::uint32_t size = 0;
    std::uint32_t value = 0;
  };

  [[nodiscard]] bool is_common(std::uint32_t value) const;
  void choose_mask(std::span<const std::uint32_t> values);
  void note_if_rare(std::uint64_t heap, std::uint32_t value);
  void mark_splits_with_rare_part(std::span<const std::uint32_t> values);
  void mark_unsplit(std::span<const std::uint32_t> values);
  [[nodiscard]] std::uint32_t settle(std::span<const std::uint32_t> values);

  SplittingMoves moves_;
  std::uint32_t mask_ = 0;  // 0 while no mask makes few heaps rare
  std::vector<RareHeap> rare_;
  std::uint32_t bound_ = 1;  // a power of two above every value
  std::vector<std::uint8_t> is_option_;
};

}  // namespace gamesum
