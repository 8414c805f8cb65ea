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

constexpr int bench_format_version = 1;

double bandwidth_share(const Measurement& timed, const scaling::Hardware& hardware) {
  return timed.state_bytes / timed.median_seconds / hardware.bytes_per_second;
}

// A measurement as JSON and CSV have it. Numbers and truths read the same in both.
using Fields = std::vector<std::pair<std::string_view, std::variant<std::string, Json>>>;

std::vector<Fields> rows_of(const BenchReport& report) {
  std::vector<Fields> rows;
  for (const auto& [game, play, experiment, measurements] : report.series) {
    for (const Measurement& timed : measurements) {
      rows.push_back({{"game", game},
                      {"play", play},
                      {"experiment", std::string(name_of(experiment))},
                      {"engine", std::string(name_of(timed.engine))},
                      {"threads", timed.threads},
                      {"positions", timed.positions},
                      {"median_seconds", timed.median_seconds},
                      {"least_seconds", timed.least_seconds},
                      {"most_seconds", timed.most_seconds},
                      {"positions_per_second", timed.positions_per_second()},
                      {"speedup", timed.speedup},
                      {"efficiency", timed.efficiency},
                      {"peak_bytes", timed.peak_bytes},
                      {"bandwidth_share", bandwidth_share(timed, report.hardware)},
                      {"agrees", timed.agrees}});
    }
  }
  return rows;
}

plot::Bar bar_of(Experiment experiment, const Measurement& timed) {
  const auto positions = static_cast<double>(timed.positions);
  std::string label = counted(timed.threads, "thread");
  if (experiment == Experiment::engines)
    label = fmt::format("{}, {}", name_of(timed.engine), label);
  if (experiment == Experiment::weak)
    label = fmt::format("{}, {}", rounded_count(positions), label);
  if (experiment == Experiment::size) label = rounded_count(positions) + " positions";
  return {label,
          fmt::format("{} ({:.2f}x)", rounded_count(timed.positions_per_second()), timed.speedup),
          timed.positions_per_second(), positions / timed.most_seconds,
          positions / timed.least_seconds};
}

std::string csv_of(const std::vector<Fields>& rows) {
  std::string text;
  for (const auto& [key, value] : rows.at(0)) text.append(key) += ',';
  for (const Fields& row : rows) {
    text.back() = '\n';
    for (const auto& [key, value] : row) {
      const auto* words = std::get_if<std::string>(&value);
      text += (words != nullptr ? csv_field(*words) : Json(value).text()) + ',';
    }
  }
  text.back() = '\n';
  return text;
}

std::string svg_of(const BenchReport& report, Experiment experiment) {
  constexpr std::array titles{"Strong scaling", "Weak scaling", "Rate by size", "Engines"};
  std::vector<plot::BarGroup> groups;
  for (const Series& one : report.series) {
    if (one.experiment != experiment) continue;
    plot::BarGroup& group = groups.emplace_back(plot::BarGroup{one.game + ", " + one.play});
    for (const Measurement& timed : one.measurements)
      group.bars.push_back(bar_of(experiment, timed));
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
  for (const Measurement& timed : one.measurements) {
    const bool is_about_threads =
        one.experiment == Experiment::strong || one.experiment == Experiment::weak;
    text += fmt::format(
        line, text.empty() ? name_of(one.experiment) : "", name_of(timed.engine), timed.threads,
        fmt::format("{:.2e}", static_cast<double>(timed.positions)),
        seconds_text(timed.median_seconds),
        percent((timed.most_seconds - timed.least_seconds) / timed.median_seconds),
        fmt::format("{:.3g}", timed.positions_per_second() / 1e9),
        fmt::format("{:.2f}", timed.speedup), is_about_threads ? percent(timed.efficiency) : "",
        bytes_text(static_cast<double>(timed.peak_bytes)),
        percent(bandwidth_share(timed, hardware)), timed.agrees ? "" : "  ANOTHER TABLE");
  }
  if (one.experiment != scaling::all_experiments[0]) return text;
  return fmt::format(line, "", "engine", "threads", "positions", "median", "spread", "G pos/s",
                     "speed-up", "effic.", "peak", "b/w", "") +
         text;
}

Json BenchReport::json() const {
  std::vector<Json> rows;
  for (const Fields& fields : rows_of(*this)) {
    Json& row = rows.emplace_back(Json::object());
    for (const auto& [key, value] : fields) row.set(key, value);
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
  return {json().text() + '\n', csv_of(rows_of(*this)), svg_of(*this, strong),
          svg_of(*this, weak),  svg_of(*this, size),    svg_of(*this, engines)};
}

}  // namespace gamesum::cli
