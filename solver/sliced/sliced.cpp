#include "solver/sliced/sliced.hpp"

#include <algorithm>

#include "solver/engine/move_cost.hpp"
#include "solver/sliced/explain.hpp"
#include "solver/sliced/plan/cost.hpp"
#include "solver/sliced/plan/planner.hpp"
#include "solver/sliced/plan/value_planner.hpp"
#include "solver/sliced/run/sweep.hpp"

namespace gamesum {
namespace {

using sliced::Plan;
using sliced::Schedule;

// With so many slabs to a step, a thread hardly ever lacks one.
constexpr double slabs_per_thread = 5;

// For twice the cores. Past this, a few fast tasks beat many slow ones on any real machine.
constexpr double most_extra_work = 4;

std::shared_ptr<const Plan> plan_of(const sliced::CostModel& model, sliced::Shape shape,
                                    const Resources& resources) {
  const sliced::Estimate estimate = model.estimate(shape);
  resources.require(estimate.tap_bytes, "listing this game's moves");
  return std::make_shared<const Plan>(model.game(), std::move(shape), estimate);
}

Forecast forecast_of(std::shared_ptr<const Plan> plan, const Schedule& wanted,
                     const Resources& resources) {
  const Schedule schedule = wanted.within(resources);
  const Measure measure = plan->shape.measure;
  return {.layout = plan->layout,
          .cycles = plan->estimate.cycles() + ranking_cycles(plan->game),
          .bytes = schedule.bytes(resources.thread_count()),
          .explanation = sliced::explain(schedule),
          .plan = std::move(plan),
          .slope = schedule.slope(),
          .id = EngineId::sliced,
          .engine = &sliced_engine(),
          .measure = measure};
}

class SlicedEngine final : public Engine {
 public:
  // It plans for 1, 2, 4, ... cores in turn, and takes a new shape only if that runs wider than the
  // last. So more threads never get less parallelism.
  [[nodiscard]] std::optional<Forecast> forecast(const Product& game, Request request,
                                                 const Resources& resources) const override {
    const bool finds_values = request.measure != Measure::outcome;
    const sliced::CostModel model(game);
    const auto grid = request.cuts == Cuts::as_stored
                          ? std::optional(stored_layout(game, request.measure))
                          : std::nullopt;
    std::shared_ptr<const Plan> plan;
    std::optional<Schedule> schedule;
    for (unsigned cores = 1; cores < 2 * resources.thread_count(); cores *= 2) {
      double wanted = slabs_per_thread * cores;
      if (plan) {
        wanted = std::max(wanted, schedule->parallelism());
        schedule = Schedule::with_parallelism(*plan, wanted);
        if (!finds_values && !model.could_gain(schedule->parallelism(), cores)) continue;
      }
      auto shape =
          finds_values
              ? sliced::choose_value_shape(model, request.measure, cores, grid, resources.memory)
              : sliced::choose_shape(model, cores, grid, plan ? &plan->shape : nullptr);
      if (!shape) return std::nullopt;
      auto other = plan_of(model, std::move(*shape), resources);
      const Schedule wider = Schedule::with_parallelism(*other, wanted);
      if (plan && (wider.parallelism() <= schedule->parallelism() ||
                   other->estimate.cycles() > most_extra_work * plan->estimate.cycles())) {
        continue;
      }
      plan = std::move(other);
      schedule = wider;
    }
    return forecast_of(plan, schedule.value(), resources);
  }

  [[nodiscard]] std::string_view obstacle(const Product& game, Measure measure) const override {
    return sliced::obstacle(game, measure);
  }

  [[nodiscard]] double parallelism(const Product& /*game*/, const Forecast& forecast,
                                   const Resources& /*resources*/) const override {
    return Schedule(*forecast.plan, forecast.slope).parallelism();
  }

  void run(const Product& /*game*/, const Forecast& forecast, const Resources& resources,
           Consumers consumers) const override {
    sliced::Sweep sweep(Schedule(*forecast.plan, forecast.slope), resources);
    resources.run([&] { sweep.run_to_end(consumers); });
  }

  [[nodiscard]] bool keeps_checkpoints() const override { return true; }
  [[nodiscard]] std::unique_ptr<Resumable> sweep(const Product& /*game*/, const Forecast& forecast,
                                                 const Resources& resources,
                                                 Outset outset) const override {
    const Schedule schedule(*forecast.plan, outset.slope, {outset.rank, outset.ranks});
    return std::make_unique<sliced::Sweep>(schedule, resources, outset.next_step);
  }
};

}  // namespace

const Engine& sliced_engine() {
  static const SlicedEngine engine;
  return engine;
}

Forecast sweep_forecast(const Product& game, sliced::Shape shape, const Resources& resources) {
  const auto plan = plan_of(sliced::CostModel(game), std::move(shape), resources);
  const double wanted = slabs_per_thread * resources.thread_count();
  return forecast_of(plan, Schedule::with_parallelism(*plan, wanted), resources);
}

}  // namespace gamesum
