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
  // Throws BadInput at once if the format does not suit. `where` may be null.
  Export(const Product& game, Column column, Format format, const Expression* where,
         Resources resources, TextBuffer& out);

  // Each returns how many positions it wrote.
  std::uint64_t write_outcomes(PositionSorter& p_positions);
  std::uint64_t write_values(const ValueTable& values);

 private:
  struct Batch;

  [[nodiscard]] std::unique_ptr<Writer> writer_for(Format format) const;
  void set_aside(double bytes);
  [[nodiscard]] bool take_all_keys(Batch& batch);
  void list_positions(Batch& batch) const;
  void spell(Batch& batch) const;
  std::uint64_t write_batches(FunctionRef<bool(Batch&)> start, FunctionRef<void(Batch&)> fill);

  const Product& game_;
  Column column_;
  const Expression* where_;
  Resources resources_;
  TextBuffer& out_;
  std::unique_ptr<Writer> writer_;
  std::uint64_t keys_per_batch_ = 1;
  std::uint64_t next_key_ = 0;
};

}  // namespace gamesum
