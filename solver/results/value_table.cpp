#include "solver/results/value_table.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <algorithm>

namespace gamesum {

ValueTable::ValueTable(std::uint64_t positions, unsigned cell_bits)
    : size_(positions), cell_bits_(cell_bits), pages_(ceil_div(positions, word_bits / cell_bits)) {}

std::uint64_t ValueTable::largest() const {
  const auto largest_in = [&](const tbb::blocked_range<std::uint64_t>& range, std::uint64_t most) {
    for (std::uint64_t index = range.begin(); index < range.end(); ++index) {
      most = std::max(most, at(PositionId{index}));
    }
    return most;
  };
  return tbb::parallel_reduce(tbb::blocked_range<std::uint64_t>(0, size_), std::uint64_t{0},
                              largest_in, [](auto a, auto b) { return std::max(a, b); });
}

ValueTable ValueTable::widened(unsigned cell_bits) const {
  ValueTable wide(size_, cell_bits);
  const std::uint64_t per_word = word_bits / cell_bits;
  const std::span<Word> words = wide.words();
  tbb::parallel_for(std::size_t{0}, words.size(), [&](std::size_t w) {
    const std::uint64_t bit = w * per_word * cell_bits_;
    Word narrow = pages_.words()[bit / word_bits] >> bit % word_bits;
    // Most of a table is still 0 when it widens, and stays untouched.
    for (std::uint64_t cell = 0; cell < per_word && narrow != 0; ++cell, narrow >>= cell_bits_) {
      words[w] |= (narrow & low_bits(cell_bits_)) << cell * cell_bits;
    }
  });
  return wide;
}

}  // namespace gamesum
