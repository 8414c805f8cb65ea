// What the tests of outcomes and of values both do with a sweep.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <deque>

#include "base/dispatch.hpp"
#include "base/words_simd.hpp"
#include "solver/sliced/run/sweep.hpp"
#include "tests/support/games.hpp"

namespace gamesum::testing {

using sliced::Plan;
using sliced::Schedule;
using sliced::Shape;
using sliced::Sweep;

inline std::string describe(const Plan& plan) {
  const Play& play = plan.game.play();
  return fmt::format(
      "{} misere {} pass {} compound {}:{}; row {} method {} segment {}; outer {}; extents {}; "
      "version {}",
      plan.game.notation(), play.misere, static_cast<int>(play.pass),
      static_cast<int>(play.compound), play.k, fmt::join(plan.shape.row.axes, " "),
      static_cast<int>(plan.shape.row.method), plan.shape.row.segment_words,
      fmt::join(plan.shape.outer, " "), fmt::join(plan.shape.extents, " "),
      plan.shape.circuit_version);
}

inline void on_every_target(FunctionRef<void()> check) {
  for (const std::int64_t target : usable_vector_targets()) {
    use_vector_target(target);
    EXPECT_STREQ(vector_target(), hwy::TargetName(target));
    check();
  }
}

inline void hand_over(const Halo& halo, Sweep& to) {
  std::ranges::copy(halo.words, to.adopt(halo.slab, halo.region).begin());
}

inline void sweep_at_once(Random& random, const Plan& plan, Consumers consumers) {
  const Resources resources{.threads = static_cast<unsigned>(pick(random, 1, 3))};
  Sweep sweep(Schedule(plan, pick(random, 1, 4)), resources);
  resources.run([&] { sweep.run_to_end(consumers); });
}

inline void sweep_in_two_parts(Random& random, const Plan& plan, Consumers consumers) {
  const Resources resources;
  const Schedule schedule(plan, pick(random, 1, 4));
  Sweep first(schedule, resources);
  for (auto steps = pick(random, 0, schedule.steps()); steps > 0; --steps)
    first.run_step(consumers);
  Sweep second(schedule, resources, first.next_step());
  first.for_each_halo([&](const Halo& halo) { hand_over(halo, second); });
  resources.run([&] { second.run_to_end(consumers); });
}

inline void sweep_on_ranks(Random& random, const Plan& plan, Consumers consumers) {
  const Resources resources;
  const std::uint64_t ranks = pick(random, 2, 5);
  const std::uint64_t slope = pick(random, 1, 4);
  std::deque<Sweep> sweeps;
  for (std::uint64_t rank = 0; rank < ranks; ++rank) {
    sweeps.emplace_back(Schedule(plan, slope, {rank, ranks}), resources);
  }
  while (!sweeps[0].done()) {
    for (Sweep& sweep : sweeps) sweep.run_step(consumers);
    for (const Sweep& sweep : sweeps) {
      sweep.for_each_outgoing(
          [&](std::uint64_t rank, const Halo& halo) { hand_over(halo, sweeps[rank]); });
    }
  }
}

}  // namespace gamesum::testing
