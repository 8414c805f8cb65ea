#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/model/component.hpp"

namespace gamesum {

// The boards of Chomp: non-increasing row lengths, the first at least 1. Vertices number them
// lexicographically, by the combinatorial number system: a board's vertex is the sum of
// `boards_below` over its rows, less 1 for the empty board, which is no position.
class Chomp final : public Component {
 public:
  // The boards must number less than 2^64.
  Chomp(std::size_t rows, std::uint64_t columns);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::uint64_t columns() const { return columns_; }

  // The ways to fill `row` and the rows after it with all shorter than `length`, which may be
  // up to columns() + 1.
  [[nodiscard]] std::uint64_t boards_below(std::size_t row, std::uint64_t length) const {
    if (row + 2 < rows_) return boards_below_[row * (columns_ + 2) + length];
    // length * (length + 1) / 2, with no overflow on the way
    return row + 2 == rows_ ? (length | 1) * ((length + 1) / 2) : length;
  }

  [[nodiscard]] Vertex vertex_of(std::span<const std::uint64_t> lengths) const;

  [[nodiscard]] Vertex size() const override { return boards_below(0, columns_ + 1) - 1; }
  bool any_successor(Vertex from, FunctionRef<bool(Vertex)> test) const override;
  [[nodiscard]] bool is_move(Vertex from, Vertex to) const override;
  [[nodiscard]] std::optional<Bar> bar() const override { return Bar{rows_, columns_}; }
  [[nodiscard]] Level tier(Vertex vertex) const override;
  [[nodiscard]] Level highest_tier() const override { return rows_ * columns_ - 1; }
  [[nodiscard]] std::size_t arity() const override { return rows_; }
  void coordinates(Vertex vertex, std::span<std::uint64_t> out) const override;
  [[nodiscard]] std::optional<Vertex> find(std::span<const std::string> words) const override;
  [[nodiscard]] std::uint64_t bytes() const override;

 private:
  // The length of `row`, which is at most `most`. It takes that row's share off `rest`.
  [[nodiscard]] std::uint64_t take_row(std::size_t row, std::uint64_t most,
                                       std::uint64_t& rest) const;

  std::size_t rows_;
  std::uint64_t columns_;
  std::vector<std::uint64_t> boards_below_;  // not for the last two rows, which can be very long
};

}  // namespace gamesum
