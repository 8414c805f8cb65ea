// Cuts the boards into tiles, one for each task. A bite in the head leads to a tile with a shorter
// head, and a bite in the next row to an earlier tile of the same head. So tiles with the same sum
// of their head's lengths and their own place, a wave, do not read each other.
//
//   place ^  2 3 4 5       Three long rows: the head is the first row's length, and the second
//         |  1 2 3 4       row's lengths are cut into places of about as many boards each.
//         |  0 1 2 3       A square bar needs a longer head, as most boards start with long rows.
//         +----------> head
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "solver/chomp/sieve.hpp"

namespace gamesum::chomp {

struct Task {
  boost::container::small_vector<std::uint64_t, 16> head;
  std::uint64_t place = 0;

  [[nodiscard]] std::uint64_t wave() const;
};

class Tiling {
 public:
  // The head must leave a row. Of the places, those that would be empty are left out.
  Tiling(const Chomp& bar, std::size_t head_rows, std::uint64_t places);

  [[nodiscard]] const Chomp& bar() const { return bar_; }
  [[nodiscard]] std::size_t head_rows() const { return heads_.rows(); }
  [[nodiscard]] std::uint64_t places() const { return starts_.size() - 1; }
  [[nodiscard]] std::uint64_t waves() const { return head_rows() * bar_.columns() + places(); }

  // Tasks go by numbers, not all of which are in use.
  [[nodiscard]] std::vector<std::uint64_t> tasks_of(std::uint64_t wave) const;
  [[nodiscard]] std::uint64_t number_of(const Task& task) const;
  [[nodiscard]] std::optional<Task> task(std::uint64_t number) const;

  [[nodiscard]] Tile tile(const Task& task) const;
  [[nodiscard]] std::uint64_t boards(const Task& task) const;

  // How many boards, counting from the empty one, are all in the waves before this one.
  [[nodiscard]] std::uint64_t boards_before(std::uint64_t wave) const;

  // A task has an OR for each row, and leaves those up to its tile's. Some later tasks read each,
  // one in each wave.
  [[nodiscard]] std::uint64_t halo_cells(const Task& task, std::size_t row) const;
  [[nodiscard]] std::uint64_t readers(const Task& task, std::size_t row) const;
  [[nodiscard]] std::optional<Task> source(const Task& task, std::size_t row) const;

 private:
  [[nodiscard]] std::uint64_t room(const Task& task, std::size_t row) const {
    return row == 0 ? bar_.columns() : task.head[row - 1];
  }

  const Chomp& bar_;
  Chomp heads_;
  std::vector<std::uint64_t> starts_;  // each place's least length, and the columns plus 1
};

}  // namespace gamesum::chomp
