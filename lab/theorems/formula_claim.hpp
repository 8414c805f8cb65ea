#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "lab/theorems/theorem.hpp"

namespace gamesum {

// A value from a theorem file, in which $name stands for a variable.
struct FileValue {
  std::string text;
  std::uint64_t line = 0;
};

struct FileLoop {
  std::string variable;
  FileValue values;  // such as "1..8, 100 * $scale"
};

// That a formula describes each game of a family.
struct FormulaClaim {
  std::string file;
  std::vector<FileLoop> loops;  // the outermost first
  FileValue game;
  FileValue play;
  FileValue formula;
  bool is_of_grundy_values = false;
  std::optional<FileValue> where;

  [[nodiscard]] Evidence test(const Experiment& experiment) const;
  [[nodiscard]] std::set<std::string> files(const Experiment& experiment) const;
};

}  // namespace gamesum
