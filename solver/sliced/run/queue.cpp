#include "solver/sliced/run/queue.hpp"

#include "solver/sliced/run/patience.hpp"

namespace gamesum::sliced {

std::optional<SlabQueue::Ticket> SlabQueue::draw() {
  std::optional<Ticket> ticket;
  wait_until([&] {
    const std::scoped_lock lock(mutex_);
    if (halos_.is_abandoned()) return true;
    while (waiting_.empty() && opened_ < end_ && opened_ - closed_ < most_open_steps) {
      waiting_ = halos_.open_step(opened_);
      unfinished_[opened_++ % most_open_steps] = waiting_.size();
      close_finished_steps();
    }
    if (waiting_.empty()) return opened_ == end_;
    ticket = Ticket{waiting_.front(), opened_ - 1};
    waiting_ = waiting_.subspan(1);
    return true;
  });
  return ticket;
}

void SlabQueue::finish(Ticket ticket) {
  const std::scoped_lock lock(mutex_);
  --unfinished_[ticket.step % most_open_steps];
  close_finished_steps();
}

void SlabQueue::close_finished_steps() {
  while (closed_ < opened_ && unfinished_[closed_ % most_open_steps] == 0)
    halos_.close_step(closed_++);
}

}  // namespace gamesum::sliced
