#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "base/resources.hpp"
#include "solver/results/consumer.hpp"
#include "solver/sliced/run/halos.hpp"
#include "solver/sliced/run/schedule.hpp"

namespace gamesum::sliced {

// Labels a game step by step. Between steps its whole state is the slope, the next step and the
// halos, so another process can carry on from there, or share the work.
class Sweep {
 public:
  // Throws TooLarge if it does not fit in `resources.memory`. If `next_step` is not 0, adopt the
  // halos that were held at that step. The plan and the resources must outlive the sweep.
  Sweep(Schedule schedule, const Resources& resources, std::uint64_t next_step = 0);
  Sweep(const Sweep&) = delete;
  Sweep& operator=(const Sweep&) = delete;
  ~Sweep();

  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] std::uint64_t next_step() const { return next_step_; }
  [[nodiscard]] bool done() const { return next_step_ >= schedule_.steps(); }

  // Labels this rank's slabs of the next `count` steps, each as a oneTBB task. Before each step but
  // the first it asks `may_go_on`, from one thread at a time. Call it inside Resources::run. If it
  // throws, as on cancellation, a step is half done and the sweep cannot go on.
  void run_steps(std::uint64_t count, Consumers consumers, FunctionRef<bool()> may_go_on);
  void run_step(Consumers consumers) {
    run_steps(1, consumers, [] { return true; });
  }
  void run_to_end(Consumers consumers) {
    run_steps(schedule_.steps(), consumers, [] { return true; });
  }

  // Every halo held.
  void for_each_halo(FunctionRef<void(const Halo&)> visit) const;

  // The halos of the last step that other ranks read, once for each such rank. They stay valid
  // until the next step ends.
  void for_each_outgoing(FunctionRef<void(std::uint64_t rank, const Halo&)> visit) const;

  // Room for a halo of an earlier step that was made elsewhere. A rank adopts what lower ranks
  // made in step s after its own step s and before s + 1. Throws BadInput for any other halo.
  [[nodiscard]] std::span<Word> adopt(std::uint64_t slab, std::size_t region);

 private:
  struct Workers;

  [[nodiscard]] std::optional<Slab> label(std::uint64_t slab);  // none if it is another rank's

  Schedule schedule_;
  std::uint64_t next_step_;
  std::atomic<std::uint64_t> labelled_ = 0;
  HaloStore halos_;
  std::unique_ptr<Workers> workers_;
};

}  // namespace gamesum::sliced
