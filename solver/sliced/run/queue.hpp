#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>

#include "solver/sliced/run/halos.hpp"

namespace gamesum::sliced {

// Hands the slabs of some steps to threads, in order and one by one. There is no barrier: a thread
// that finds a step handed out starts on the next, and waits only for the halos that it reads.
// Those come from slabs that were handed out earlier, so the wait always ends.
class SlabQueue {
 public:
  struct Ticket {
    std::uint64_t slab = 0;
    std::uint64_t step = 0;
  };

  SlabQueue(HaloStore& halos, std::uint64_t first_step, std::uint64_t end_step)
      : halos_(halos), closed_(first_step), opened_(first_step), end_(end_step) {}

  // None when all are handed out, or the halos are abandoned.
  [[nodiscard]] std::optional<Ticket> draw();

  // The slab's halos are made, and it reads no others any more.
  void finish(Ticket ticket);

 private:
  void close_finished_steps();

  HaloStore& halos_;
  std::mutex mutex_;
  std::uint64_t closed_;
  std::uint64_t opened_;
  std::uint64_t end_;
  std::span<const std::uint64_t> waiting_;  // of the last step opened
  std::array<std::size_t, most_open_steps> unfinished_{};
};

}  // namespace gamesum::sliced
