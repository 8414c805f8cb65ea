#include "solver/sliced/run/wavefront.hpp"

#include <algorithm>
#include <utility>

namespace gamesum::sliced {

Wavefront::Wavefront(const Schedule& schedule, std::uint64_t first, std::uint64_t end,
                     Events events)
    : schedule_(schedule), events_(std::move(events)), first_(first), end_(end) {}

void Wavefront::begin(Start start) {
  for (std::uint64_t step = 0; step < most_open_steps; ++step) open_next(start);
  if (opened_ > first_) count_down(first_, start);
}

void Wavefront::finish(Task& task, Start start) {
  for (Task* reader : task.readers) {
    if (--reader->waits == 0) start(*reader);
  }
  count_down(task.step, start);
}

// A source that lies `most_open_steps` back, or more, is done before the step opens.
void Wavefront::link(std::uint64_t step) {
  const std::vector<std::uint64_t> slabs = schedule_.slabs_at(step);
  std::vector<Task>& tasks = at(step).tasks = std::vector<Task>(slabs.size());
  for (std::size_t t = 0; t < tasks.size(); ++t) {
    tasks[t].slab = slabs[t];
    tasks[t].step = step;
    schedule_.for_each_source(slabs[t], [&](std::uint64_t source, std::uint64_t steps_back) {
      if (steps_back >= most_open_steps || steps_back > step - first_) return;
      std::vector<Task>& earlier = at(step - steps_back).tasks;
      const auto found = std::ranges::lower_bound(earlier, source, {}, &Task::slab);
      if (found == earlier.end() || found->slab != source) return;  // it is another rank's
      found->readers.push_back(&tasks[t]);
      ++tasks[t].waits;
    });
  }
}

// No task starts before all its readers are known, so their lists need no lock.
void Wavefront::open_next(Start start) {
  if (opened_ == end_ || !events_.open(opened_)) {
    end_ = opened_;
    return;
  }
  while (linked_ < std::min(opened_ + most_open_steps, end_)) link(linked_++);
  Step& step = at(opened_++);
  step.unfinished = step.tasks.size() + 1;
  for (Task& task : step.tasks) {
    if (--task.waits == 0) start(task);
  }
}

void Wavefront::count_down(std::uint64_t step, Start start) {
  while (--at(step).unfinished == 0) {
    events_.close(step);
    open_next(start);
    if (++step == opened_) return;
  }
}

}  // namespace gamesum::sliced
