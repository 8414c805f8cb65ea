#include "solver/solve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "solver/chomp/chomp.hpp"
#include "solver/levels/levels.hpp"
#include "solver/reference/reference.hpp"
#include "solver/sliced/explain.hpp"
#include "solver/sliced/plan/cost.hpp"
#include "solver/sliced/plan/planner.hpp"
#include "solver/sliced/run/sweep.hpp"

namespace gamesum {
namespace {

Forecast whole_table_forecast(const Product& game, Engine engine, Layout layout,
                              const Resources& resources) {
  const double table =
      engine == Engine::levels ? levels_bytes(game) : BitTable::bytes_for(game.size());
  const auto slabs = std::min<std::uint64_t>(resources.thread_count(), layout.slab_count());
  const double delivery = static_cast<double>(slabs * layout.slab_words()) * sizeof(Word);
  return {engine, std::move(layout), table + delivery,
          "It holds the whole table, at one bit a position."};
}

}  // namespace

std::string_view name_of(Engine engine) {
  constexpr std::array<std::string_view, 4> names{"auto", "reference", "levels", "sliced"};
  return names.at(static_cast<std::size_t>(engine));
}

Forecast sweep_forecast(const Product& game, sliced::Shape shape, const Resources& resources) {
  resources.require(sliced::CostModel(game).estimate(shape).tap_bytes, "listing this game's moves");
  const auto plan = std::make_shared<const sliced::Plan>(game, std::move(shape));
  const auto schedule = sliced::Schedule::choose(*plan, resources);
  return {Engine::sliced, plan->layout, schedule.bytes(resources.thread_count()),
          sliced::explain(schedule), plan};
}

Forecast forecast(const Product& game, Engine engine, const Resources& resources) {
  const bool may_slice = engine == Engine::automatic || engine == Engine::sliced;
  if (is_lone_chomp(game)) {
    if (!may_slice) return whole_table_forecast(game, engine, plain_layout(game), resources);
    return {Engine::sliced, plain_layout(game), lone_chomp_bytes(game, resources),
            "A sieve from the P-positions marks all that moves to them, in runs of bits."};
  }
  if (auto shape = sliced::choose_shape(game)) {
    if (!may_slice)
      return whole_table_forecast(game, engine, sliced::layout_of(game, *shape), resources);
    Forecast sweep = sweep_forecast(game, std::move(*shape), resources);
    const auto limit = static_cast<double>(resources.memory);
    if (engine == Engine::sliced || sweep.bytes <= limit) return sweep;
    // Moves in several terms can take many bits a position, and then the whole table is less.
    Forecast whole = whole_table_forecast(game, Engine::levels, sweep.layout, resources);
    whole.explanation += "\nIt is chosen because the sliced engine needs more memory.";
    return whole.bytes <= limit ? whole : sweep;
  }
  const std::string obstacle =
      fmt::format("the sliced engine cannot take this game, as {}", sliced::obstacle(game));
  if (engine == Engine::sliced) throw BadInput(obstacle + "; use --engine auto");
  Forecast fallback = whole_table_forecast(game, may_slice ? Engine::levels : engine,
                                           plain_layout(game), resources);
  if (may_slice) fallback.explanation += fmt::format("\nIt is chosen because {}.", obstacle);
  return fallback;
}

void solve(const Product& game, const Forecast& forecast, const Resources& resources,
           Consumers consumers) {
  resources.require(forecast.bytes, fmt::format("the {} engine", name_of(forecast.engine)).c_str());
  if (forecast.plan) {
    sliced::Sweep sweep(sliced::Schedule::choose(*forecast.plan, resources), resources);
    resources.run([&] { sweep.run_to_end(consumers); });
    return;
  }
  if (forecast.engine == Engine::sliced) return solve_lone_chomp(game, resources, consumers);
  const auto label = forecast.engine == Engine::levels ? label_by_levels : label_by_definition;
  label(game, resources).deliver(forecast.layout, resources, consumers);
}

BitTable solve_to_table(const Product& game, Engine engine, const Resources& resources) {
  const double table_bytes = BitTable::bytes_for(game.size());
  resources.require(table_bytes, "the whole table");
  const Resources rest = resources.less(table_bytes);
  BitTable table(game.size());
  BitTableConsumer consumer(table);
  solve(game, forecast(game, engine, rest), rest, std::array<Consumer*, 1>{&consumer});
  return table;
}

}  // namespace gamesum
