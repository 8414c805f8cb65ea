#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <cstdint>
#include <mutex>
#include <vector>

#include "base/resources.hpp"
#include "solver/results/consumer.hpp"

namespace gamesum {

// Counts the positions that have each value.
class ValueCountConsumer final : public PortableConsumer {
 public:
  // The list grows with the largest value, and `take` throws TooLarge if it outgrows the memory.
  explicit ValueCountConsumer(Resources resources = {}) : resources_(std::move(resources)) {}

  void take(const Slab& slab) override;
  [[nodiscard]] std::string findings() override;
  void absorb(std::string_view findings) override;

  // By value, from 0 to the largest.
  [[nodiscard]] const std::vector<std::uint64_t>& counts();

 private:
  // One thread's counts of small values, as `tally_values` keeps them.
  struct Tallies {
    std::vector<std::uint32_t> counts;
    std::uint64_t cells = 0;
    std::uint64_t padding = 0;  // cells that are no positions, and were counted as 0
  };

  void make_room_for(std::uint64_t value);
  void hand_in(Tallies& tallies);

  Resources resources_;
  tbb::enumerable_thread_specific<Tallies> tallies_;
  std::mutex mutex_;
  std::vector<std::uint64_t> counts_;
};

}  // namespace gamesum
