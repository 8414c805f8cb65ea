#pragma once

#include <cstdint>
#include <memory>

#include "output/export/keyed_table.hpp"
#include "output/export/sorter.hpp"
#include "output/export/writer.hpp"

namespace gamesum {

enum class Format : std::uint8_t { csv, jsonl, npy, bfile, dot };

// Writes a game's positions in users' order: the P-positions or, with a column, all of them.
class Export {
 public:
  // Throws BadInput at once if the format does not suit.
  Export(ExportJob job, Format format);

  [[nodiscard]] bool has_column() const { return job_.column != Column::none; }

  // Without a column, and with one. Each returns how many positions it wrote.
  std::uint64_t write(PositionSorter& p_positions);
  std::uint64_t write(const KeyedTable& table);

 private:
  ExportJob job_;
  std::unique_ptr<Writer> writer_;  // null for an array
};

}  // namespace gamesum
