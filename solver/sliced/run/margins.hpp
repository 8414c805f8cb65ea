// What a sheet reads before its first x and y, and what it hands on from its far edges:
//
//         +---+---------+
//   y     | y y y y y y |    The edge in y takes the corner along, so a sheet
//   ^     +---+-----+---+    needs only the two slabs that are next to it.
//   |     | m |     | x |
//   |     +---+-----+---+
//   |     | m m m m m m |
//   +--> x
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <vector>

#include "solver/sliced/plan/value_storage.hpp"

namespace gamesum::sliced {

template <class Cell>
class Stack {
 public:
  Stack() = default;
  Stack(Cell* first, const Stacks& stacks, std::uint64_t number)
      : count_(first + number),
        cells_(first + stacks.count_cells + number * stacks.stack_cells),
        stacks_(&stacks) {}

  [[nodiscard]] std::uint64_t brackets() const { return *count_; }
  void set_brackets(std::uint64_t brackets) const { *count_ = static_cast<Cell>(brackets); }
  [[nodiscard]] Cell* bracket(std::uint64_t number) const {
    return cells_ + (number & stacks_->bracket_mask) * stacks_->bracket_cells;
  }

 private:
  Cell* count_ = nullptr;
  Cell* cells_ = nullptr;
  const Stacks* stacks_ = nullptr;
};

// It arrives from the slab before, and is overwritten for the next.
template <class Cell>
struct Edge {
  Stack<Cell> stack;
  std::uint64_t brackets = 0;  // that arrive
  bool has_reader = false;
};

template <class Cell>
class Margins {
 public:
  Margins(const ValuePlane& plane, const ValueStorage& storage)
      : plane_(&plane), margin_(storage.margin), diagonals_(storage.diagonals(plane)) {}

  [[nodiscard]] const std::int64_t* diagonals() const { return &diagonals_[margin_]; }

  void fit(std::uint64_t width, std::uint64_t height) {
    before_x_ = runs_before_x(0, height);
    before_y_ = runs_before_y(0, width);
    far_x_ = runs_before_x(width, height);
    far_y_ = runs_before_y(height, width);
  }

  // Returns the bits that are in every cell of the margins.
  [[nodiscard]] Cell fill(Cell* cells, std::uint64_t bracket) const {
    return fill_from(x, before_x_, cells, bracket) & fill_from(y, before_y_, cells, bracket);
  }

  void hand_on(const Cell* cells, std::uint64_t bracket) const {
    if (x.has_reader) copy_out(cells, far_x_, x.stack.bracket(bracket));
    if (y.has_reader) copy_out(cells, far_y_, y.stack.bracket(bracket));
  }

  void set_brackets(std::uint64_t brackets) const {
    for (const Edge<Cell>* edge : {&x, &y}) {
      if (edge->has_reader) edge->stack.set_brackets(brackets);
    }
  }

  Edge<Cell> x;
  Edge<Cell> y;

 private:
  struct Run {
    std::int64_t first;
    std::int64_t stride;
    std::uint64_t length;
  };
  using Runs = std::vector<Run>;

  // The cells from diagonal t on, along y or along x. A running join has them in several bands.
  void add_runs(std::uint64_t t, std::int64_t first_y, std::uint64_t length, bool along_y,
                Runs& runs) const {
    const std::uint64_t bands = plane_->runs_within_sheet() ? plane_->ray->dx + plane_->ray->dy : 1;
    const auto cell = [&](std::uint64_t i) {
      return diagonals_[t + i] + first_y + static_cast<std::int64_t>(along_y ? i : 0);
    };
    for (std::uint64_t i = 0; i < std::min(bands, length); ++i) {
      const std::uint64_t count = ceil_div(length - i, bands);
      const std::int64_t last = cell(i + (count - 1) * bands);
      runs.push_back(
          {std::min(cell(i), last), count > 1 ? std::abs(cell(i + bands) - cell(i)) : 1, count});
    }
  }

  [[nodiscard]] Runs runs_before_x(std::uint64_t end, std::uint64_t height) const {
    Runs runs;
    for (std::uint64_t back = plane_->reach_x; back > 0; --back) {
      add_runs(margin_ + end - back, 0, height, true, runs);
    }
    return runs;
  }

  [[nodiscard]] Runs runs_before_y(std::uint64_t end, std::uint64_t width) const {
    const std::uint64_t corner = plane_->reach_corner;
    Runs runs;
    for (std::uint64_t back = plane_->reach_y; back > 0; --back) {
      add_runs(margin_ + end - back - corner, static_cast<std::int64_t>(end - back), width + corner,
               false, runs);
    }
    return runs;
  }

  static Cell fill_from(const Edge<Cell>& edge, const Runs& runs, Cell* cells,
                        std::uint64_t bracket) {
    const Cell* next = bracket < edge.brackets ? edge.stack.bracket(bracket) : nullptr;
    auto common = static_cast<Cell>(next != nullptr || runs.empty() ? -1 : 0);
    for (const auto [first, stride, length] : runs) {
      Cell* cell = cells + first;
      if (next == nullptr) {
        for (std::uint64_t i = 0; i < length; ++i) cell[i * stride] = 0;
        continue;
      }
      common = std::accumulate(next, next + length, common, std::bit_and<Cell>());
      copy(next, 1, length, cell, stride);
      next += length;
    }
    return common;
  }

  static void copy_out(const Cell* cells, const Runs& runs, Cell* next) {
    for (const auto [first, stride, length] : runs) {
      copy(cells + first, stride, length, next, 1);
      next += length;
    }
  }

  static void copy(const Cell* from, std::int64_t from_stride, std::uint64_t length, Cell* to,
                   std::int64_t to_stride) {
    if (from_stride == to_stride) return void(std::copy_n(from, length, to));
    for (std::uint64_t i = 0; i < length; ++i) to[i * to_stride] = from[i * from_stride];
  }

  const ValuePlane* plane_;
  std::uint64_t margin_;
  std::vector<std::int64_t> diagonals_;
  Runs before_x_, before_y_, far_x_, far_y_;
};

}  // namespace gamesum::sliced
