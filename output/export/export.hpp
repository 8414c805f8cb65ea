#pragma once

#include <cstdint>
#include <memory>

#include "output/export/sorter.hpp"
#include "output/export/writer.hpp"
#include "solver/results/value_table.hpp"

namespace gamesum {

enum class Format : std::uint8_t { csv, jsonl, npy, bfile, dot };

// Writes a game's positions in users' order: the P-positions or, with a column, all of them.
class Export {
 public:
  // Throws BadInput at once if the format does not suit.
  Export(ExportJob job, Format format);

  // Each returns how many positions it wrote.
  std::uint64_t write_outcomes(PositionSorter& p_positions);
  std::uint64_t write_values(const ValueTable& values);

 private:
  ExportJob job_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace gamesum
