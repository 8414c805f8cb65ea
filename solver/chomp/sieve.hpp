#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/bits.hpp"
#include "graph/families/chomp.hpp"

namespace gamesum::chomp {

// The ways to fill the rows after `row` with none longer than `length`.
[[nodiscard]] inline std::uint64_t tails(const Chomp& bar, std::size_t row, std::uint64_t length) {
  return row + 1 == bar.rows() ? 1 : bar.boards_below(row + 1, length + 1);
}

// The ways to fill the rows from `row` on that start with `length` have it in the rows up to some
// last one. Cut down to `length - 1`, each such group is the last `count` of the shorter ways.
// Calls copy(count, offset of the group).
void for_each_copy(const Chomp& bar, std::size_t row, std::uint64_t length, const auto& copy) {
  for (std::uint64_t offset = 0; row < bar.rows(); ++row) {
    const std::uint64_t count = tails(bar, row, length - 1);
    copy(count, offset);
    offset += count;
  }
}

// The boards that share their first rows, the head, and whose next row has some lengths.
struct Tile {
  std::span<const std::uint64_t> head;
  std::uint64_t least = 0;
  std::uint64_t most = 0;

  // Counting from the empty one.
  [[nodiscard]] std::uint64_t first_board(const Chomp& bar) const {
    std::uint64_t board = bar.boards_below(head.size(), least);
    for (std::size_t row = 0; row < head.size(); ++row) board += bar.boards_below(row, head[row]);
    return board;
  }
};

// Finds the P-positions of a tile, given the boards that a bite in its head wins.
class Sieve {
 public:
  struct Events {
    // A P-position, by its place in the tile and its rows' lengths. They come in order.
    FunctionRef<void(std::uint64_t, std::span<const std::uint64_t>)> found;
    FunctionRef<void()> poll;
  };

  Sieve(const Chomp& bar, Tile tile, Events events);

  // `blocked` is padded, or empty if no board is. `carry` is the OR of the tile's row at the length
  // before the tile's least. It becomes that at the most.
  void run(std::span<const Word> blocked, std::span<Word> carry);

 private:
  struct Row {
    std::span<Word> won;
    std::span<Word> joined;  // its OR and all the earlier rows'
  };

  void lengthen(std::size_t row, std::uint64_t length);
  void sieve_tails(std::size_t row, std::span<const Word> earlier, std::uint64_t first);
  void sieve_row(std::size_t row, std::span<const Word> blocked, std::uint64_t first,
                 std::uint64_t last);
  void take_p_position();

  const Chomp& bar_;
  Tile tile_;
  Events events_;
  std::vector<std::uint64_t> lengths_;
  std::vector<Row> rows_;
  std::vector<Word> words_;
  std::uint64_t work_ = 0;  // since the last poll
};

}  // namespace gamesum::chomp
