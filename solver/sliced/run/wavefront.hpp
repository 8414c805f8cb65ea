// The dependencies between slabs, as a count on each of what it still waits for: the slab before it
// in each dimension, and the opening of its step. The task that takes a count to 0 starts the slab.
// A step opens when the one `most_open_steps` before it is done, which bounds the halos in flight.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <vector>

#include "solver/sliced/run/schedule.hpp"

namespace gamesum::sliced {

class Wavefront {
 public:
  struct Task {
    std::uint64_t slab = 0;
    std::uint64_t step = 0;
    std::atomic<std::uint64_t> waits = 1;
    std::vector<Task*> readers;
  };

  // These are called for the steps in order, by any thread but by one at a time.
  struct Events {
    std::function<bool(std::uint64_t step)> open;  // false ends the run before that step
    std::function<void(std::uint64_t step)> close;
  };

  using Start = FunctionRef<void(Task&)>;

  // For the steps from `first` up to `end`. Those before are done.
  Wavefront(const Schedule& schedule, std::uint64_t first, std::uint64_t end, Events events);

  // Each calls `start` for the tasks that become ready. Any number of threads may be in `finish`.
  void begin(Start start);
  void finish(Task& task, Start start);

 private:
  struct Step {
    std::vector<Task> tasks;                    // by rising slab
    std::atomic<std::uint64_t> unfinished = 0;  // its tasks, and the closing of the step before
  };

  [[nodiscard]] Step& at(std::uint64_t step) { return steps_[step % steps_.size()]; }
  void link(std::uint64_t step);
  void open_next(Start start);
  void count_down(std::uint64_t step, Start start);

  const Schedule& schedule_;
  Events events_;
  std::uint64_t first_;
  std::uint64_t end_;
  std::uint64_t opened_ = first_;
  std::uint64_t linked_ = first_;
  std::array<Step, 2 * most_open_steps> steps_;  // a ring
};

}  // namespace gamesum::sliced
