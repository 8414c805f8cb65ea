#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/memory/pages.hpp"
#include "solver/engine/resumable.hpp"
#include "solver/sliced/run/schedule.hpp"

namespace gamesum::sliced {

// The halos that later slabs still read. Steps are opened and closed in order, by one thread at
// a time, with at most `most_open_steps` open; meanwhile any thread may add and find halos.
class HaloStore {
 public:
  // With all steps before `next_step` closed, and their halos yet to be added.
  HaloStore(const Schedule& schedule, std::uint64_t next_step, unsigned threads);

  // Makes room for the halos of a step.
  void open_step(std::uint64_t step);

  // Recycles the halos that no later step reads.
  void close_step(std::uint64_t step);

  // Lets `fill` write a halo and then publishes it; but not if no slab will read it, or if it is
  // there already.
  void add(const Blocks& blocks, std::size_t region, FunctionRef<void(std::span<Word>)> fill);

  // The same for a slab that has read all that it needs. If the region is relayed, `fill` gets
  // the halo of the slab before to overwrite.
  void pass_on(const Blocks& blocks, std::size_t region, FunctionRef<void(std::span<Word>)> fill);

  // Room that a slab works in until it is done, and that then is its halo. If the region is
  // relayed, it holds the halo of the slab before. Null if no slab but this one would use it.
  [[nodiscard]] Word* work_in(const Blocks& blocks, std::size_t region);

  // A halo of a slab that is done. Throws BadInput if a restored state lacks it.
  [[nodiscard]] Word* find(const Blocks& blocks, std::size_t region) const;

  void for_each(std::uint64_t first_step, FunctionRef<void(const Halo&)> visit) const;

 private:
  using Slot = std::atomic<Word*>;

  struct Step {
    std::vector<std::uint64_t> slabs;
    std::vector<Slot> halos;                               // by slab, then by region
    std::vector<std::pair<Slot*, std::size_t>> last_read;  // in this step, with their regions
  };

  struct Pool {
    std::uint64_t lifetime = 0;
    bool is_relayed = false;
    std::vector<std::size_t> read_only_along;
    std::span<Word> room;
    std::uint64_t made = 0;
    std::vector<Word*> recycled;  // the last in is the likeliest to be in a cache
  };

  [[nodiscard]] std::optional<std::size_t> slot_of(const Step& step, const Blocks& blocks,
                                                   std::size_t region) const;
  [[nodiscard]] Slot* vacant_slot(const Blocks& blocks, std::size_t region);
  [[nodiscard]] Word* allocate(std::size_t region);

  const Schedule& schedule_;
  const Plan& plan_;
  unsigned threads_;
  Pages pages_;
  std::vector<Pool> pools_;  // by region
  std::mutex pools_mutex_;
  std::vector<Step> steps_;  // a ring
  std::atomic<std::uint64_t> closed_steps_;
};

}  // namespace gamesum::sliced
