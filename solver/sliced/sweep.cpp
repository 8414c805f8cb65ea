#include "solver/sliced/sweep.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

#include "solver/sliced/labeller.hpp"

namespace gamesum::sliced {
namespace {

Schedule that_fits(Schedule schedule, const Resources& resources) {
  resources.require(schedule.bytes(resources.thread_count()), "the sliced engine");
  return schedule;
}

}  // namespace

struct Sweep::Workers {
  Workers(const Plan& plan, const Resources& resources, ParcelStore& parcels)
      : tools(plan), labellers([&] { return Labeller(plan, tools, parcels, resources); }) {}

  LabellingTools tools;
  tbb::enumerable_thread_specific<Labeller> labellers;
};

Sweep::Sweep(Schedule schedule, const Resources& resources, std::uint64_t next_step)
    : schedule_(that_fits(std::move(schedule), resources)),
      resources_(resources),
      next_step_(std::min(next_step, schedule_.steps())),
      share_done_(static_cast<double>(next_step_) / static_cast<double>(schedule_.steps())),
      parcels_(schedule_),
      workers_(std::make_unique<Workers>(schedule_.plan(), resources, parcels_)) {
  const std::uint64_t still_read = std::min(next_step_, parcels_.longest_lifetime());
  for (std::uint64_t step = next_step_ - still_read; step < next_step_; ++step) {
    parcels_.open_step(step);
  }
}

Sweep::~Sweep() = default;

void Sweep::run_step(Sinks sinks) {
  const std::span<const std::uint64_t> slabs = parcels_.open_step(next_step_);
  const double share_of_slab =
      1 / static_cast<double>(std::max<std::uint64_t>(schedule_.own_slab_count(), 1));
  std::atomic<std::size_t> taken = 0;
  std::atomic<std::size_t> labelled = 0;
  // Threads draw slabs one by one: no split into ranges balances a step of a few slabs as well.
  const auto work = [&](std::size_t /*thread*/) {
    for (std::size_t next = taken++; next < slabs.size(); next = taken++) {
      if (schedule_.owner(slabs[next]) != schedule_.share().rank) continue;
      const double share =
          std::min(1.0, share_done_ + static_cast<double>(labelled++) * share_of_slab);
      const Slab slab = workers_->labellers.local().label(slabs[next], share);
      // A sink that waits for tasks of its own must not start another slab on this thread.
      tbb::this_task_arena::isolate([&] {
        for (Sink* sink : sinks) sink->take(slab);
      });
    }
  };
  const auto threads = static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
  tbb::parallel_for(std::size_t{0}, std::min(threads, slabs.size()), work);
  share_done_ += static_cast<double>(labelled) * share_of_slab;
  parcels_.close_step();
  ++next_step_;
}

void Sweep::for_each_parcel(FunctionRef<void(const Parcel&)> visit) const {
  parcels_.for_each(0, visit);
}

void Sweep::for_each_outgoing(FunctionRef<void(std::uint64_t, const Parcel&)> visit) const {
  const Share share = schedule_.share();
  parcels_.for_each(next_step_ - 1, [&](const Parcel& parcel) {
    if (schedule_.owner(parcel.slab) != share.rank) return;
    const std::uint64_t last = schedule_.last_reader(parcel.slab, parcel.face);
    for (std::uint64_t rank = share.rank + 1; rank <= last; ++rank) visit(rank, parcel);
  });
}

std::span<Word> Sweep::adopt(std::uint64_t slab, std::size_t face) {
  const Plan& plan = schedule_.plan();
  const bool exists = slab < plan.geometry.slab_count && face < plan.faces.size();
  const auto room = exists ? parcels_.add(plan.geometry.blocks_of(slab), face) : std::span<Word>();
  if (room.empty()) throw BadInput("the saved state holds a parcel that does not belong to it");
  return room;
}

}  // namespace gamesum::sliced
