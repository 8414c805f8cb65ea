#include "solver/solve.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "solver/levels/levels.hpp"
#include "solver/reference/reference.hpp"
#include "solver/sliced/explain.hpp"
#include "solver/sliced/planner.hpp"
#include "solver/sliced/sweep.hpp"

namespace gamesum {

std::string_view name_of(Engine engine) {
  constexpr std::array<std::string_view, 4> names{"auto", "reference", "levels", "sliced"};
  return names.at(static_cast<std::size_t>(engine));
}

Forecast forecast(const Product& game, Engine engine, const Resources& resources) {
  std::shared_ptr<const sliced::Plan> plan;
  if (auto shape = sliced::choose_shape(game)) {
    plan = std::make_shared<const sliced::Plan>(game, std::move(*shape));
  }
  if (engine == Engine::automatic) engine = plan ? Engine::sliced : Engine::levels;
  if (engine == Engine::sliced) {
    if (!plan) {
      throw BadInput(
          fmt::format("the sliced engine cannot take this game, as {}; use --engine auto",
                      sliced::obstacle(game)));
    }
    const auto schedule = sliced::Schedule::choose(*plan, resources);
    return {engine, plan->layout, schedule.bytes(resources.thread_count()),
            sliced::explain(schedule), plan};
  }
  Layout layout = plan ? plan->layout : plain_layout(game);
  const double slab_bytes = static_cast<double>(layout.slab_words()) * sizeof(Word);
  const double slabs =
      static_cast<double>(std::min<std::uint64_t>(resources.thread_count(), layout.slab_count()));
  const double bytes =
      engine == Engine::levels ? levels_bytes(game) : BitTable::bytes_for(game.size());
  std::string explanation = "It holds the whole table, at one bit a position.";
  if (!plan)
    explanation +=
        fmt::format("\nThe sliced engine does not apply, as {}.", sliced::obstacle(game));
  return {engine, std::move(layout), bytes + slabs * slab_bytes, std::move(explanation)};
}

void solve(const Product& game, const Forecast& forecast, const Resources& resources, Sinks sinks) {
  resources.require(forecast.bytes, fmt::format("the {} engine", name_of(forecast.engine)).c_str());
  if (forecast.plan) {
    sliced::Sweep sweep(sliced::Schedule::choose(*forecast.plan, resources), resources);
    resources.run([&] {
      while (!sweep.done()) sweep.run_step(sinks);
    });
    return;
  }
  const auto label = forecast.engine == Engine::levels ? label_by_levels : label_by_definition;
  label(game, resources).deliver(forecast.layout, resources, sinks);
}

BitTable solve_to_table(const Product& game, Engine engine, const Resources& resources) {
  const double table_bytes = BitTable::bytes_for(game.size());
  resources.require(table_bytes, "the whole table");
  Resources rest = resources;
  rest.memory -= static_cast<std::uint64_t>(table_bytes);
  BitTable table(game.size());
  BitTableSink sink(table);
  solve(game, forecast(game, engine, rest), rest, std::array<Sink*, 1>{&sink});
  return table;
}

}  // namespace gamesum
