// The order in which slabs are labelled. A slab's step is the sum of its blocks' levels, with the
// level in one dimension, the stream, counted `slope` times. Slabs of one step never read each
// other. Slope 1 gives the widest steps; a steeper one keeps fewer layers of the stream in
// flight, and so fewer halos.
#pragma once

#include <cstdint>
#include <vector>

#include "base/resources.hpp"
#include "solver/sliced/plan/plan.hpp"

namespace gamesum::sliced {

// One of several processes that split the blocks of one dimension into consecutive ranges, so that
// halos only ever travel to higher ranks.
struct Share {
  std::uint64_t rank = 0;
  std::uint64_t ranks = 1;
};

class Schedule {
 public:
  // The slope is clamped to 1..steepest().
  Schedule(const Plan& plan, std::uint64_t slope, Share share = {});

  // The steepest that has so much parallelism, or the widest; but width is not worth more halos
  // than the whole table would take.
  [[nodiscard]] static Schedule with_parallelism(const Plan& plan, double wanted, Share share = {});

  // This one, or a steeper one that fits in `resources.memory`, or else the steepest.
  [[nodiscard]] Schedule within(const Resources& resources) const;

  [[nodiscard]] const Plan& plan() const { return *plan_; }
  [[nodiscard]] Share share() const { return share_; }
  [[nodiscard]] std::uint64_t slope() const { return slope_; }
  [[nodiscard]] std::uint64_t steepest() const { return rest_depth_; }
  [[nodiscard]] std::size_t stream() const { return stream_; }
  [[nodiscard]] std::uint64_t steps() const;
  [[nodiscard]] std::uint64_t step_of(const Blocks& blocks) const;

  // Work over critical path, or a little less: slabs are equal work, and a chain of them has at
  // most one in each step.
  [[nodiscard]] double parallelism() const;

  // The nearest slabs that one waits for, and how many steps before it they come.
  void for_each_source(std::uint64_t slab,
                       FunctionRef<void(std::uint64_t source, std::uint64_t steps)> visit) const;

  // The slabs of a step that this rank labels or reads, in rising order.
  [[nodiscard]] std::vector<std::uint64_t> slabs_at(std::uint64_t step) const;

  // The rank that labels a slab, and the highest that reads one of its halos.
  [[nodiscard]] std::uint64_t owner(std::uint64_t slab) const { return rank_ahead(slab, 0); }
  [[nodiscard]] std::uint64_t last_reader(std::uint64_t slab, std::size_t region) const;
  [[nodiscard]] std::uint64_t own_slab_count() const;

  // The lowest rank whose halos this rank reads; at least its own if there is none.
  [[nodiscard]] std::uint64_t lowest_supplier() const;

  // For how many steps after its own a halo is read: that of one slab, or else any.
  [[nodiscard]] std::uint64_t lifetime(std::size_t region, const Blocks& slab = {}) const;

  // The most halos of a region that this rank holds at once.
  [[nodiscard]] std::uint64_t most_halos(std::size_t region) const;

  // This rank's peak memory with so many threads. With none, that of its halos.
  [[nodiscard]] double bytes(unsigned threads) const;

 private:
  struct Range {
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
  };

  [[nodiscard]] std::uint64_t slope_of(std::size_t d) const { return d == stream_ ? slope_ : 1; }
  [[nodiscard]] Schedule steepened_to(unsigned threads, double most_bytes) const;
  [[nodiscard]] std::uint64_t first_block_of(std::uint64_t rank) const;
  [[nodiscard]] std::uint64_t rank_ahead(std::uint64_t slab, std::uint64_t blocks) const;
  void collect(std::size_t d, std::uint64_t step, std::uint64_t slab,
               std::vector<std::uint64_t>& slabs) const;

  const Plan* plan_;
  Share share_;
  std::size_t stream_ = 0;
  std::size_t split_ = 0;
  std::uint64_t rest_depth_ = 1;
  std::uint64_t slope_ = 1;
  std::vector<Range> ranges_;  // by dimension: the blocks that this rank labels or reads
  std::vector<std::uint64_t> steps_from_;  // by dimension: the most that it and later ones add
};

}  // namespace gamesum::sliced
