#pragma once

#include <cstdint>
#include <span>

#include "base/memory/pages.hpp"
#include "graph/model/product.hpp"

namespace gamesum {

// A number for each position, packed in cells of 1, 2, 4, ... or 64 bits. Cells start at 0.
class ValueTable {
 public:
  ValueTable(std::uint64_t positions, unsigned cell_bits);

  [[nodiscard]] static double bytes_for(std::uint64_t positions, unsigned cell_bits) {
    return static_cast<double>(positions) * cell_bits / 8 + sizeof(Word);
  }

  [[nodiscard]] std::uint64_t at(PositionId position) const {
    const std::uint64_t bit = index_of(position) * cell_bits_;
    return pages_.words()[bit / word_bits] >> bit % word_bits & low_bits(cell_bits_);
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] unsigned cell_bits() const { return cell_bits_; }
  [[nodiscard]] std::span<Word> words() { return pages_.words(); }

  // The greatest value. It reads the whole table.
  [[nodiscard]] std::uint64_t largest() const;

  // A copy in wider cells, made in parallel.
  [[nodiscard]] ValueTable widened(unsigned cell_bits) const;

 private:
  std::uint64_t size_;
  unsigned cell_bits_;
  Pages pages_;
};

}  // namespace gamesum
