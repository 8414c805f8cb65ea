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

// Its steps are those of a schedule, and ranks can share them.
class Sweep final : public Resumable {
 public:
  // Throws TooLarge if it does not fit in `resources.memory`. If `next_step` is not 0, adopt the
  // halos that were held at that step. The plan and the resources must outlive the sweep.
  Sweep(Schedule schedule, const Resources& resources, std::uint64_t next_step = 0);
  ~Sweep() override;

  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] std::uint64_t slope() const override { return schedule_.slope(); }
  [[nodiscard]] std::uint64_t steps() const override { return schedule_.steps(); }
  [[nodiscard]] std::uint64_t next_step() const override { return next_step_; }

  // Labels this rank's slabs of the next `count` steps, each as a oneTBB task. Before each step but
  // the first it asks `may_go_on`, from one thread at a time. Call it inside Resources::run. If it
  // throws, as on cancellation, a step is half done and the sweep cannot go on.
  void run_steps(std::uint64_t count, Consumers consumers, FunctionRef<bool()> may_go_on);
  void run_step(Consumers consumers) {
    run_steps(1, consumers, [] { return true; });
  }
  void run_while(Consumers consumers, FunctionRef<bool()> may_go_on) override {
    run_steps(steps(), consumers, may_go_on);
  }

  void for_each_halo(FunctionRef<void(const Halo&)> visit) const override;

  // The halos of the last step that other ranks read, once for each such rank. They stay valid
  // until the next step ends.
  void for_each_outgoing(FunctionRef<void(std::uint64_t rank, const Halo&)> visit) const;

  // Room for a halo of an earlier step that was made elsewhere. A rank adopts what lower ranks
  // made in step s after its own step s and before s + 1. Throws BadInput for any other halo.
  [[nodiscard]] std::span<Word> adopt(std::uint64_t slab, std::size_t region) override;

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
