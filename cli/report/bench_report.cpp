#include "cli/report/bench_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text/csv.hpp"
#include "base/units.hpp"
#include "cli/format/text.hpp"
#include "output/plot/bar_chart.hpp"

namespace gamesum::cli {
namespace {

using scaling::Experiment;
using scaling::Measurement;
using scaling::Timing;

constexpr int bench_format_version = 1;

double bandwidth_share(const Timing& timing, const scaling::Hardware& hardware) {
  return timing.state_bytes / timing.median_seconds / hardware.bytes_per_second;
}

// The members of a measurement that are numbers or truths, which read the same in JSON and CSV.
auto figures_of(const Measurement& measurement, const scaling::Hardware& hardware) {
  const Timing& timing = measurement.timing;
  return std::to_array<std::pair<std::string_view, Json>>(
      {{"threads", timing.threads},
       {"positions", timing.positions},
       {"median_seconds", timing.median_seconds},
       {"least_seconds", timing.least_seconds},
       {"most_seconds", timing.most_seconds},
       {"positions_per_second", timing.positions_per_second()},
       {"speedup", measurement.speedup},
       {"efficiency", measurement.efficiency},
       {"peak_bytes", timing.peak_bytes},
       {"bandwidth_share", bandwidth_share(timing, hardware)},
       {"agrees", measurement.agrees}});
}

plot::Bar bar_of(Experiment experiment, const Measurement& measurement) {
  const Timing& timing = measurement.timing;
  const auto positions = static_cast<double>(timing.positions);
  std::string label = counted(timing.threads, "thread");
  if (experiment == Experiment::engines)
    label = fmt::format("{}, {}", name_of(timing.engine), label);
  if (experiment == Experiment::weak)
    label = fmt::format("{}, {}", rounded_count(positions), label);
  if (experiment == Experiment::size) label = rounded_count(positions) + " positions";
  return {label,
          fmt::format("{} ({:.2f}x)", rounded_count(timing.positions_per_second()),
                      measurement.speedup),
          timing.positions_per_second(), positions / timing.most_seconds,
          positions / timing.least_seconds};
}

std::string csv_of(const BenchReport& report) {
  std::string text = "game,play,experiment,engine";
  for (const auto& [key, value] : figures_of({}, report.hardware)) text += fmt::format(",{}", key);
  for (const Series& one : report.series) {
    for (const Measurement& measurement : one.measurements) {
      text += fmt::format("\n{},{},{},{}", csv_field(one.game), csv_field(one.play),
                          name_of(one.experiment), name_of(measurement.timing.engine));
      for (const auto& [key, value] : figures_of(measurement, report.hardware))
        text += ',' + value.text();
    }
  }
  return text + '\n';
}

std::string svg_of(const BenchReport& report, Experiment experiment) {
  constexpr std::array titles{"Strong scaling", "Weak scaling", "Rate by size", "Engines"};
  std::vector<plot::BarGroup> groups;
  for (const Series& one : report.series) {
    if (one.experiment != experiment) continue;
    plot::BarGroup& group = groups.emplace_back(plot::BarGroup{one.game + ", " + one.play});
    for (const Measurement& measurement : one.measurements)
      group.bars.push_back(bar_of(experiment, measurement));
  }
  const std::string title =
      fmt::format("{}: positions a second (median and range of {})",
                  titles.at(static_cast<std::size_t>(experiment)), counted(report.repeats, "run"));
  return bytes_of(bar_chart(title, report.hardware_text(), groups), plot::Format::svg);
}

}  // namespace

bool BenchReport::all_agree() const {
  return std::ranges::all_of(series, [](const Series& one) {
    return std::ranges::all_of(one.measurements, &Measurement::agrees);
  });
}

std::string BenchReport::hardware_text() const {
  return fmt::format("{}, {}, {}, {} of memory, copying at {}/s", hardware.processor,
                     counted(hardware.cores, "core"), hardware.vectors,
                     bytes_text(static_cast<double>(hardware.memory_bytes)),
                     bytes_text(hardware.bytes_per_second));
}

std::string BenchReport::table_of(const Series& one) const {
  constexpr std::string_view line =
      "  {:8}{:10}{:>7}{:>11}{:>10}{:>8}{:>10}{:>9}{:>7}{:>9}{:>6}{}\n";
  const auto percent = [](double share) { return fmt::format("{:.0f}%", 100 * share); };
  std::string text;
  for (const Measurement& measurement : one.measurements) {
    const Timing& timing = measurement.timing;
    const bool is_about_threads =
        one.experiment == Experiment::strong || one.experiment == Experiment::weak;
    text += fmt::format(
        line, text.empty() ? name_of(one.experiment) : "", name_of(timing.engine), timing.threads,
        fmt::format("{:.2e}", static_cast<double>(timing.positions)),
        seconds_text(timing.median_seconds),
        percent((timing.most_seconds - timing.least_seconds) / timing.median_seconds),
        fmt::format("{:.3g}", timing.positions_per_second() / 1e9),
        fmt::format("{:.2f}", measurement.speedup),
        is_about_threads ? percent(measurement.efficiency) : "",
        bytes_text(static_cast<double>(timing.peak_bytes)),
        percent(bandwidth_share(timing, hardware)), measurement.agrees ? "" : "  ANOTHER TABLE");
  }
  if (one.experiment != scaling::all_experiments[0]) return text;
  return fmt::format(line, "", "engine", "threads", "positions", "median", "spread", "G pos/s",
                     "speed-up", "effic.", "peak", "b/w", "") +
         text;
}

Json BenchReport::json() const {
  std::vector<Json> rows;
  for (const Series& one : series) {
    for (const Measurement& measurement : one.measurements) {
      Json row = Json::object({{"game", one.game},
                               {"play", one.play},
                               {"experiment", name_of(one.experiment)},
                               {"engine", name_of(measurement.timing.engine)}});
      for (const auto& [key, value] : figures_of(measurement, hardware)) row.set(key, value);
      rows.push_back(row);
    }
  }
  const Json machine = Json::object({{"processor", hardware.processor},
                                     {"cores", hardware.cores},
                                     {"vectors", hardware.vectors},
                                     {"system", hardware.system},
                                     {"memory_bytes", hardware.memory_bytes},
                                     {"bytes_per_second", hardware.bytes_per_second}});
  return Json::object({{"version", bench_format_version},
                       {"hardware", machine},
                       {"repeats", repeats},
                       {"agree", all_agree()},
                       {"measurements", rows}});
}

std::array<std::string, bench_files.size()> BenchReport::file_texts() const {
  using enum Experiment;
  return {json().text() + '\n', csv_of(*this),       svg_of(*this, strong),
          svg_of(*this, weak),  svg_of(*this, size), svg_of(*this, engines)};
}

}  // namespace gamesum::cli
