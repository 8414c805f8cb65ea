#include <array>
#include <deque>
#include <filesystem>

#include "base/files/output_file.hpp"
#include "cli/format/text.hpp"
#include "cli/framework/context.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/report/bench_report.hpp"
#include "graph/notation/notation.hpp"
#include "graph/notation/play_text.hpp"
#include "output/plot/picture.hpp"

namespace gamesum::cli {
namespace {

// Four shapes, each in sizes that take about three times as long as the one before.
constexpr std::array<std::array<std::string_view, 3>, 4> typical_games{
    {{"3*nim(1399)", "3*nim(1999)", "3*nim(2999)"},
     {"4*subtract(199,{1..4})", "4*subtract(264,{1..4})", "4*subtract(349,{1..4})"},
     {"10*nim(7)", "10*nim(8)", "11*nim(7)"},
     {"subtract(39999,{1,3,4})+subtract(39999,{2,5,7})",
      "subtract(69999,{1,3,4})+subtract(69999,{2,5,7})",
      "subtract(119999,{1,3,4})+subtract(119999,{2,5,7})"}}};

Product game_that_fits(std::string_view text, const Arguments& arguments, Context& context) {
  Product game = parse_game(text, play_of(arguments), context.resources());
  const Resources resources = context.resources(game);
  resources.require(forecast(game, engine_of(arguments), resources).bytes, "solving this game");
  return game;
}

// The largest size that takes one thread up to a second, so that a slow machine is done as soon.
Product typical_game(std::span<const std::string_view> sizes, const Arguments& arguments,
                     Context& context) {
  constexpr double seconds_to_grow_below = 0.3;
  Product game = game_that_fits(sizes.front(), arguments, context);
  if (sizes.size() == 1) return game;
  Resources one_thread = context.resources(game);
  one_thread.threads = 1;
  const double rate =
      scaling::time_solves(game, engine_of(arguments), one_thread, 1).positions_per_second();
  if (static_cast<double>(game.size()) > seconds_to_grow_below * rate) return game;
  return typical_game(sizes.subspan(1), arguments, context);
}

std::vector<Product> games_to_measure(const Arguments& arguments, Context& context) {
  std::vector<Product> games;
  for (const std::string& text : arguments.operands()) {
    games.push_back(game_that_fits(text, arguments, context));
  }
  if (!games.empty()) return games;
  context.begin_stage("sizing");
  for (const auto& sizes : typical_games) games.push_back(typical_game(sizes, arguments, context));
  return games;
}

// The files are opened before the measuring, so that a folder that refuses them costs no time.
std::deque<OutputFile> open_bench_files(const std::filesystem::path& folder) {
  plot::load_cairo();
  if (std::error_code failure; !std::filesystem::create_directories(folder, failure) && failure) {
    throw BadInput(
        fmt::format("cannot make the folder {}: {}", folder.string(), failure.message()));
  }
  std::deque<OutputFile> files;
  for (const char* name : bench_files) files.emplace_back(folder / name);
  return files;
}

Status run_bench(const Arguments& arguments, Context& context) {
  context.claim_all_cores();
  scaling::Method method{.engine = engine_of(arguments)};
  method.repeats =
      static_cast<unsigned>(arguments.number("--repeats", 1, 1000).value_or(method.repeats));
  method.reference_seconds =
      arguments.real("--reference-seconds").value_or(method.reference_seconds);
  const std::vector<Product> games = games_to_measure(arguments, context);
  const auto folder = arguments.value("--output");
  auto files = folder ? open_bench_files(*folder) : std::deque<OutputFile>();

  BenchReport report{scaling::measure_hardware(context.resources()), method.repeats};
  context.print(
      "{}\nMedians of {}; spread is slowest less fastest; b/w is the share of that copying rate.\n",
      report.hardware_text(), counted(method.repeats, "run"));
  for (const Product& game : games) {
    context.print("\n{}, {}\n", game.notation(), play_text(game.play()));
    for (const auto experiment : scaling::all_experiments) {
      context.begin_stage(name_of(experiment));
      report.series.push_back({game.notation(), play_text(game.play()), experiment,
                               run_experiment(experiment, game, method, context.resources(game))});
      context.write(report.table_of(report.series.back()));
    }
  }
  context.result() = report.json();
  context.write(report.all_agree()
                    ? "\nEngines and thread counts agree on every table.\n"
                    : "\nThe tables DIFFER where marked. That is a fault in gamesum.\n");
  if (folder) {
    for (auto file = files.begin(); const std::string& text : report.file_texts())
      (file++)->write(text);
    for (OutputFile& file : files) file.commit();
    context.print("Wrote bench.json, bench.csv and four SVG charts to {}\n", *folder);
  }
  return report.all_agree() ? Status::done : Status::claim_is_false;
}

}  // namespace

Command bench_command() {
  return {
      .name = "bench",
      .summary = "Measure speed and scaling on this machine",
      .details =
          "For each game: strong scaling, weak scaling, the rate from a million positions up, and "
          "each engine against the serial reference, whose table they must match. The smaller "
          "games that this takes are cut from the one given.",
      .examples = {{"bench -o results", "Four typical games, with JSON, CSV and charts"},
                   {"bench '4*nim(99)' --engine levels --threads 8", "One engine on one game"}},
      .operands = {{"GAME", "A game to measure (default: four of different shapes)", true, true}},
      .flags = {{"--output", "DIR", "Write JSON, CSV and SVG charts to this folder", 'o'},
                {"--repeats", "N", "Timed runs of each measurement (default: 5)"},
                {"--reference-seconds", "S",
                 "Compare engines on a game that takes the reference this long (default: 0.25)"}},
      .shared_flags = game_flags(),
      .columns = {"version", "hardware", "repeats", "agree", "measurements"},
      .run = run_bench};
}

}  // namespace gamesum::cli
