#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "solver/pages.hpp"
#include "solver/sliced/schedule.hpp"

namespace gamesum::sliced {

struct Parcel {
  std::uint64_t slab = 0;
  std::size_t face = 0;
  std::span<const Word> words;
};

// The parcels that later slabs still read. Threads may add and find parcels during a step.
class ParcelStore {
 public:
  explicit ParcelStore(const Schedule& schedule);

  // Makes room for the slabs of a step, which follows the last one opened, and returns them.
  std::span<const std::uint64_t> open_step(std::uint64_t step);

  // Recycles the parcels that no step after the last one opened reads.
  void close_step();

  // Whether a slab has a parcel of this face at all.
  [[nodiscard]] bool is_read(const Blocks& blocks, std::size_t face) const;

  // Room for a parcel; empty unless the slab is of a step that is still read, and lacks it.
  [[nodiscard]] std::span<Word> add(const Blocks& blocks, std::size_t face);
  [[nodiscard]] const Word* find(const Blocks& blocks, std::size_t face) const;

  void for_each(std::uint64_t first_step, FunctionRef<void(const Parcel&)> visit) const;

  [[nodiscard]] std::uint64_t longest_lifetime() const { return longest_lifetime_; }

 private:
  struct Step {
    std::vector<std::uint64_t> slabs;
    std::vector<Word*> parcels;  // by slab, then by face
  };

  struct Pool {
    std::uint64_t lifetime = 0;
    std::vector<std::size_t> read_only_along;
    std::span<Word> untouched;
    std::vector<Word*> recycled;  // the last in is the likeliest to be in a cache
  };

  struct Slot {
    std::size_t step = 0;
    std::size_t parcel = 0;
  };

  [[nodiscard]] std::optional<Slot> slot_of(const Blocks& blocks, std::size_t face) const;

  const Schedule& schedule_;
  const Plan& plan_;
  Pages pages_;
  std::vector<Pool> pools_;  // by face
  std::mutex pools_mutex_;
  std::uint64_t longest_lifetime_ = 0;
  std::uint64_t first_step_ = 0;
  std::deque<Step> steps_;
};

}  // namespace gamesum::sliced
