#include "solver/sliced/run/sweep.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <functional>

#include "solver/sliced/run/labeller.hpp"
#include "solver/sliced/run/value_labeller.hpp"
#include "solver/sliced/run/wavefront.hpp"

namespace gamesum::sliced {
namespace {

Schedule that_fits(Schedule schedule, const Resources& resources) {
  resources.require(schedule.bytes(resources.thread_count()), "the sliced engine");
  return schedule;
}

}  // namespace

struct Sweep::Workers {
  const Resources& resources;
  std::unique_ptr<LabellingTools> tools;                 // for outcomes
  std::vector<std::unique_ptr<SlabLabeller>> labellers;  // by slot of the arena
};

Sweep::Sweep(Schedule schedule, const Resources& resources, std::uint64_t next_step)
    : schedule_(that_fits(std::move(schedule), resources)),
      next_step_(std::min(next_step, schedule_.steps())),
      halos_(schedule_, next_step_, resources.thread_count()),
      workers_(new Workers{resources, {}, {}}) {
  const Plan& plan = schedule_.plan();
  if (!plan.values) workers_->tools = std::make_unique<LabellingTools>(plan, resources);
  // Exact unless the sweep carries on from another, and only ever shown as progress.
  const double share = static_cast<double>(next_step_) / static_cast<double>(schedule_.steps());
  labelled_ = static_cast<std::uint64_t>(share * static_cast<double>(schedule_.own_slab_count()));
}

Sweep::~Sweep() = default;

void Sweep::run_steps(std::uint64_t count, Consumers consumers, FunctionRef<bool()> may_go_on) {
  const std::uint64_t first = next_step_;
  const auto open = [&](std::uint64_t step) {
    if (step > first && !may_go_on()) return false;
    halos_.open_step(step);
    return true;
  };
  const auto close = [&](std::uint64_t step) {
    halos_.close_step(step);
    next_step_ = step + 1;
  };
  Wavefront wavefront(schedule_, first, first + std::min(count, schedule_.steps() - first),
                      {open, close});
  workers_->labellers.resize(tbb::this_task_arena::max_concurrency());

  tbb::task_group tasks;
  const std::function<void(Wavefront::Task&)> start = [&](Wavefront::Task& ready) {
    tasks.run([&, task = &ready] {
      const std::optional<Slab> slab = label(task->slab);
      wavefront.finish(*task, start);
      if (!slab) return;
      // A consumer that waits for tasks of its own must not start another slab on this thread.
      tbb::this_task_arena::isolate([&] {
        for (Consumer* consumer : consumers) consumer->take(*slab);
      });
    });
  };
  tasks.run_and_wait([&] { wavefront.begin(start); });
}

std::optional<Slab> Sweep::label(std::uint64_t slab) {
  if (schedule_.owner(slab) != schedule_.share().rank) return std::nullopt;
  auto& [resources, tools, labellers] = *workers_;
  auto& labeller = labellers.at(tbb::this_task_arena::current_thread_index());
  if (!labeller) {
    const Plan& plan = schedule_.plan();
    labeller = plan.values ? value_labeller(plan, halos_, resources)
                           : std::make_unique<Labeller>(plan, *tools, halos_, resources);
  }
  const double share =
      static_cast<double>(labelled_++) / static_cast<double>(schedule_.own_slab_count());
  return labeller->label(slab, std::min(share, 1.0));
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
