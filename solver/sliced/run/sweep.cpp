#include "solver/sliced/run/sweep.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <exception>
#include <mutex>

#include "solver/sliced/run/labeller.hpp"

namespace gamesum::sliced {
namespace {

Schedule that_fits(Schedule schedule, const Resources& resources) {
  resources.require(schedule.bytes(resources.thread_count()), "the sliced engine");
  return schedule;
}

}  // namespace

struct Sweep::Workers {
  Workers(const Plan& plan, const Resources& resources, HaloStore& halos)
      : tools(plan), labellers([&] { return Labeller(plan, tools, halos, resources); }) {}

  LabellingTools tools;
  tbb::enumerable_thread_specific<Labeller> labellers;
};

Sweep::Sweep(Schedule schedule, const Resources& resources, std::uint64_t next_step)
    : schedule_(that_fits(std::move(schedule), resources)),
      next_step_(std::min(next_step, schedule_.steps())),
      halos_(schedule_, next_step_),
      workers_(std::make_unique<Workers>(schedule_.plan(), resources, halos_)) {
  // Exact unless the sweep carries on from another, and only ever shown as progress.
  const double share = static_cast<double>(next_step_) / static_cast<double>(schedule_.steps());
  labelled_ = static_cast<std::uint64_t>(share * static_cast<double>(schedule_.own_slab_count()));
}

Sweep::~Sweep() = default;

void Sweep::run_steps(std::uint64_t count, Consumers consumers) {
  const std::uint64_t end = next_step_ + std::min(count, schedule_.steps() - next_step_);
  SlabQueue queue(halos_, next_step_, end);
  // The first failure is the cause of the others.
  std::exception_ptr failure;
  std::once_flag failed;
  const auto threads = std::min<std::uint64_t>(tbb::this_task_arena::max_concurrency(),
                                               schedule_.plan().geometry.slab_count);
  tbb::parallel_for(std::uint64_t{0}, threads, [&](std::uint64_t /*thread*/) {
    try {
      label_from(queue, consumers);
    } catch (...) {
      std::call_once(failed, [&] { failure = std::current_exception(); });
      halos_.abandon();
    }
  });
  if (failure) std::rethrow_exception(failure);
  next_step_ = end;
}

void Sweep::label_from(SlabQueue& queue, Consumers consumers) {
  while (const auto ticket = queue.draw()) {
    if (schedule_.owner(ticket->slab) != schedule_.share().rank) {
      queue.finish(*ticket);
      continue;
    }
    const double share =
        static_cast<double>(labelled_++) / static_cast<double>(schedule_.own_slab_count());
    const Slab slab = workers_->labellers.local().label(ticket->slab, std::min(share, 1.0));
    queue.finish(*ticket);
    // A consumer that waits for tasks of its own must not start another slab on this thread.
    tbb::this_task_arena::isolate([&] {
      for (Consumer* consumer : consumers) consumer->take(slab);
    });
  }
}

void Sweep::for_each_halo(FunctionRef<void(const Halo&)> visit) const { halos_.for_each(0, visit); }

void Sweep::for_each_outgoing(FunctionRef<void(std::uint64_t, const Halo&)> visit) const {
  const Share share = schedule_.share();
  halos_.for_each(next_step_ - 1, [&](const Halo& halo) {
    if (schedule_.owner(halo.slab) != share.rank) return;
    const std::uint64_t last = schedule_.last_reader(halo.slab, halo.region);
    for (std::uint64_t rank = share.rank + 1; rank <= last; ++rank) visit(rank, halo);
  });
}

std::span<Word> Sweep::adopt(std::uint64_t slab, std::size_t region) {
  const Plan& plan = schedule_.plan();
  std::span<Word> room;
  if (slab < plan.geometry.slab_count && region < plan.regions.size()) {
    halos_.add(plan.geometry.blocks_of(slab), region, [&](std::span<Word> halo) { room = halo; });
  }
  if (room.empty()) throw BadInput("the saved state holds a halo that does not belong to it");
  return room;
}

}  // namespace gamesum::sliced
