#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

#include "solver/engine/layers.hpp"
#include "solver/engine/resumable.hpp"

namespace gamesum::chomp {

// Results whose slabs are not yet whole. P-positions are rare, so outcomes wait as lists of them.
class WaitingSlabs {
 public:
  explicit WaitingSlabs(const Layers& layers) : layers_(layers) {}

  // From any thread: P-positions, or else any vertices and their values.
  void add(std::size_t layer, std::span<const Vertex> vertices,
           std::span<const Layers::Value> values = {});

  // Slabs are counted as Layers does.
  void deliver(std::uint64_t first, std::uint64_t end, Consumers consumers);
  void forget_before(std::uint64_t slab);

  // Each list, as a halo whose region is its length.
  void for_each_list(FunctionRef<void(const Halo&)> visit) const;
  [[nodiscard]] std::span<Word> adopt(std::uint64_t row, std::size_t length);

 private:
  [[nodiscard]] std::vector<Word>& list_of(std::uint64_t row);

  const Layers& layers_;
  std::mutex mutex_;

  // By stretch and then layer. A word has four values, or in each half a P-position's
  // place plus 1, or else 0.
  std::deque<std::vector<Word>> lists_;
  std::uint64_t first_row_ = 0;  // the rows before are delivered
};

}  // namespace gamesum::chomp
