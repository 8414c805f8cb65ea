#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/resources.hpp"
#include "gamesum/play.hpp"
#include "graph/families/heap_rule.hpp"
#include "lab/theory/period.hpp"

namespace gamesum {

// The Grundy values of the heaps from 0 up, with any pass unused.
struct HeapSequence {
  // While it is worked out: a value, the search for a period, and a count or a mark.
  static constexpr double bytes_per_heap = 24;

  std::vector<std::uint32_t> values;  // they may stop early if the period is proved
  std::optional<Period> period;
  std::optional<std::uint64_t> after_pass;  // the value that a pass from the last heap leads to

  [[nodiscard]] std::uint64_t at(std::uint64_t heap) const;
  [[nodiscard]] double bytes() const {
    return static_cast<double>(values.size() * sizeof(std::uint32_t));
  }

  // Makes `values` reach this heap.
  void extend_to(std::uint64_t heap);
};

// A heap that can split must be in normal play, where Sprague-Grundy theory holds. Once a period is
// proved, the heap's size costs nothing.
[[nodiscard]] HeapSequence heap_sequence(const Heap& heap, const Play& play,
                                         const Resources& resources);

}  // namespace gamesum
