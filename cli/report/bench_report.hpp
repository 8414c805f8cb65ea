// The measurements of `bench` as a table, JSON, CSV and charts.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cli/format/json.hpp"
#include "lab/scaling/experiments.hpp"
#include "lab/scaling/hardware.hpp"

namespace gamesum::cli {

inline constexpr std::array bench_files{"bench.json", "bench.csv", "strong.svg",
                                        "weak.svg",   "size.svg",  "engines.svg"};

struct Series {
  std::string game;
  std::string play;
  scaling::Experiment experiment = scaling::Experiment::strong;
  std::vector<scaling::Measurement> measurements;
};

struct BenchReport {
  scaling::Hardware hardware;
  unsigned repeats = 0;
  std::vector<Series> series;

  [[nodiscard]] bool all_agree() const;
  [[nodiscard]] std::string hardware_text() const;
  [[nodiscard]] std::string table_of(const Series& one) const;  // headed, if its game's first
  [[nodiscard]] Json json() const;
  [[nodiscard]] std::array<std::string, bench_files.size()> file_texts() const;
};

}  // namespace gamesum::cli
