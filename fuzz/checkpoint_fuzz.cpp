#include <array>

#include "fuzz/fuzz.hpp"
#include "fuzz/stored_files.hpp"
#include "graph/notation/notation.hpp"
#include "solver/results/count.hpp"
#include "solver/results/probe.hpp"
#include "store/checkpoint/durable.hpp"

namespace gamesum::fuzz {
namespace {

void solve_with_checkpoint(const std::filesystem::path& checkpoint, bool keep_going) {
  static const Product game = parse_game("3*nim(127)");
  const Resources resources{1, memory_bound, [=](double) { return keep_going; }};
  static const Forecast plan = forecast(game, EngineId::sliced, resources);
  CountConsumer count;
  ProbeConsumer probe(game, plan.layout, std::array{game.start()});
  solve_durably(game, plan, resources, std::array<PortableConsumer*, 2>{&count, &probe},
                {.checkpoint = checkpoint});
  static_cast<void>(probe.verdicts());
}

}  // namespace

void write_seeds(const std::filesystem::path& folder) {
  const std::filesystem::path seed = scratch_file("seed", "");
  try {
    solve_with_checkpoint(seed, false);
  } catch (const Cancelled&) {
    require(file_size(seed) > 0, "a run that is stopped leaves a checkpoint");
  }
  copy_file(seed, folder / "stopped", std::filesystem::copy_options::overwrite_existing);
}

void try_input(std::string_view input) {
  solve_with_checkpoint(scratch_file("checkpoint", input), true);
}

}  // namespace gamesum::fuzz
