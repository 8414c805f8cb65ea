#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "solver/export/sorter.hpp"
#include "solver/export/writer.hpp"
#include "solver/levels/value_table.hpp"

namespace gamesum {

enum class Format : std::uint8_t { csv, jsonl, npy, bfile, dot };

// Writes a game's positions in users' order: the P-positions or, with a column, all of them.
class Export {
 public:
  // Throws BadInput at once if the format does not suit. `where` may be null.
  Export(const Product& game, Column column, Format format, const Expression* where,
         Resources resources, TextBuffer& out);

  // Each returns how many positions it wrote.
  std::uint64_t write_outcomes(PositionSorter& p_positions);
  std::uint64_t write_values(const ValueTable& values);

 private:
  [[nodiscard]] std::unique_ptr<Writer> writer_for(Format format) const;
  void write_batch(FunctionRef<std::uint64_t(PositionId)> value_of);
  void write_row(PositionId position, std::uint64_t value);
  void report(std::uint64_t key) const;
  std::uint64_t finish();

  const Product& game_;
  Column column_;
  const Expression* where_;
  Resources resources_;
  TextBuffer& out_;
  std::unique_ptr<Writer> writer_;
  std::vector<PositionId> batch_;
  std::uint64_t next_key_ = 0;
  std::uint64_t rows_ = 0;
};

}  // namespace gamesum
