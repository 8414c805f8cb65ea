#include "store/checkpoint/durable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <vector>

#include "solver/sliced/plan/planner.hpp"
#include "store/checkpoint/checkpoint_file.hpp"
#include "store/checkpoint/durable_sweep.hpp"
#include "store/table/table_size.hpp"
#include "store/table/table_writer.hpp"

namespace gamesum {
namespace {

bool is_device_or_pipe(const std::filesystem::path& path) {
  std::error_code error;
  return std::filesystem::is_other(path, error);
}

// Threads meet at each pause, so pauses are some tens of milliseconds of work apart.
std::uint64_t positions_between_pauses(const Product& game, const Resources& resources,
                                       const Durability& durability) {
  constexpr double positions_per_second = 4e9;
  constexpr double longest_seconds = 0.05;
  constexpr std::uint64_t least_pauses = 32;
  const double seconds = std::min(durability.interval.count(), longest_seconds);
  const auto positions =
      static_cast<std::uint64_t>(seconds * positions_per_second * resources.thread_count());
  return std::min(positions, game.size() / least_pauses) + 1;
}

// Whatever is wrong with the file is reported later, by the sweep that holds its lock.
std::optional<sliced::Shape> recorded_shape(const Product& game,
                                            const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return std::nullopt;
  try {
    const checkpoint::Purpose purpose = checkpoint::CheckpointReader(path).state().purpose;
    if (purpose.game != checkpoint::describe_game(game)) return std::nullopt;
    return sliced::adopt_shape(game, checkpoint::shape_in(purpose.plan));
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

// The spool has no name, so a kill leaves nothing behind and two runs never meet.
void solve_and_save(const Product& game, const Forecast& planned, const Resources& resources,
                    std::vector<Consumer*> consumers, const std::filesystem::path& path) {
  const double saving = saving_bytes(game, planned.layout, resources);
  resources.require(planned.bytes + saving, "solving and saving this game");
  OutputFile out(path);
  const File file =
      File::scratch(is_device_or_pipe(path) ? std::filesystem::path(".") : folder_of(path));
  const std::string description = table::describe(game, planned.layout);
  table::Spool spool(file, checksum(description));
  table::TableWriter writer(game, planned.layout, description, spool);
  writer.add_graphs(resources);
  consumers.push_back(&writer);
  solve(game, planned, resources.less(saving), consumers);
  writer.assemble(std::array<const table::Spool*, 1>{&spool}, out, resources);
  out.commit();
}

}  // namespace

std::filesystem::path Durability::checkpoint_path() const {
  if (!checkpoint.empty() || table.empty() || is_device_or_pipe(table)) return checkpoint;
  return table.string() + ".checkpoint";
}

void Durability::check_names() const {
  if (table.empty()) return;
  if (!is_device_or_pipe(table)) std::ignore = OutputFile(table);
  if (checkpoint.empty()) return;
  std::error_code error;
  const std::string own = weakly_canonical(absolute(table, error), error);
  const std::string other = weakly_canonical(absolute(checkpoint, error), error);
  if (!error && (own == other || own == other + ".blocks")) {
    throw BadInput(fmt::format("the table and the checkpoint cannot both use {}", table.string()));
  }
}

Forecast forecast_durably(const Product& game, Engine engine, const Resources& resources,
                          const Durability& durability) {
  Forecast planned = forecast(game, engine, resources);
  if (!planned.plan) return planned;
  auto shape = recorded_shape(game, durability.checkpoint_path());
  return shape ? sweep_forecast(game, std::move(*shape), resources) : planned;
}

void solve_durably(const Product& game, const Forecast& forecast, const Resources& resources,
                   std::span<PortableConsumer* const> consumers, const Durability& durability) {
  if (forecast.plan && !durability.checkpoint_path().empty()) {
    checkpoint::Solo solo(positions_between_pauses(game, resources, durability));
    sweep_durably(*forecast.plan, solo, resources, consumers, durability);
    return;
  }
  if (!durability.checkpoint.empty() && durability.notify) {
    durability.notify(
        fmt::format("{} is not used: the {} engine keeps no checkpoints for this game",
                    durability.checkpoint.string(), name_of(forecast.engine)));
  }
  const std::vector<Consumer*> plain_consumers(consumers.begin(), consumers.end());
  if (durability.table.empty()) {
    solve(game, forecast, resources, plain_consumers);
  } else {
    solve_and_save(game, forecast, resources, plain_consumers, durability.table);
  }
}

}  // namespace gamesum
