// The measurements of `bench` as a table, JSON, CSV and charts.
#pragma once

#include <string>
#include <vector>

#include "cli/format/json.hpp"
#include "lab/scaling/experiments.hpp"
#include "lab/scaling/hardware.hpp"

namespace gamesum::cli {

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
  [[nodiscard]] std::string table_of(const Series& one) const;
  [[nodiscard]] Json json() const;
  [[nodiscard]] std::string csv() const;
  [[nodiscard]] std::string svg_of(scaling::Experiment experiment) const;

  // The heading of `table_of`'s lines.
  [[nodiscard]] static std::string table_heading();
};

}  // namespace gamesum::cli
