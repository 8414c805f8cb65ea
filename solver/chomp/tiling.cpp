#include "solver/chomp/tiling.hpp"

#include <algorithm>
#include <numeric>

namespace gamesum::chomp {

std::uint64_t Task::wave() const { return std::accumulate(head.begin(), head.end(), place); }

Tiling::Tiling(const Chomp& bar, std::size_t head_rows, std::uint64_t places)
    : bar_(bar), heads_(head_rows, bar.columns()), starts_{0} {
  const std::uint64_t end = bar.columns() + 1;
  const std::uint64_t share = ceil_div(bar.boards_below(head_rows, end), places);
  while (starts_.back() < end) {
    const std::uint64_t before = bar.boards_below(head_rows, starts_.back());
    std::uint64_t length = starts_.back();  // the last that is short of a share
    for (std::uint64_t step = std::bit_floor(end); step > 0; step /= 2) {
      if (step < end - length && bar.boards_below(head_rows, length + step) - before < share) {
        length += step;
      }
    }
    starts_.push_back(length + 1);
  }
}

std::vector<std::uint64_t> Tiling::tasks_of(std::uint64_t wave) const {
  std::vector<std::uint64_t> numbers;
  const auto list = [&](const auto& self, std::size_t row, std::uint64_t most, std::uint64_t rest,
                        std::uint64_t head) -> void {
    if (row == head_rows()) {
      if (rest < places() && starts_[rest] <= most) numbers.push_back(head * places() + rest);
      return;
    }
    for (std::uint64_t length = std::min(most, rest) + 1;
         length-- > 0 && length * (head_rows() - row) + places() > rest;) {
      self(self, row + 1, length, rest - length, head + heads_.boards_below(row, length));
    }
  };
  list(list, 0, bar_.columns(), wave, 0);
  return numbers;
}

// The empty head comes before vertex 0.
std::uint64_t Tiling::number_of(const Task& task) const {
  return (heads_.vertex_of({task.head.data(), head_rows()}) + 1) * places() + task.place;
}

std::optional<Task> Tiling::task(std::uint64_t number) const {
  if (number / places() > (head_rows() == 0 ? 0 : heads_.size())) return std::nullopt;
  Task task{.place = number % places()};
  task.head.resize(head_rows());
  heads_.coordinates(number / places() - 1, {task.head.data(), head_rows()});
  if (starts_[task.place] > room(task, head_rows())) return std::nullopt;
  return task;
}

Tile Tiling::tile(const Task& task) const {
  return {{task.head.data(), head_rows()},
          starts_[task.place],
          std::min(starts_[task.place + 1] - 1, room(task, head_rows()))};
}

std::uint64_t Tiling::boards(const Task& task) const {
  const Tile own = tile(task);
  return bar_.boards_below(head_rows(), own.most + 1) - bar_.boards_below(head_rows(), own.least);
}

std::uint64_t Tiling::boards_before(std::uint64_t wave) const {
  if (head_rows() == 0) return bar_.boards_below(0, starts_[wave]);
  return wave < places() ? 0 : bar_.boards_below(0, (wave - places()) / head_rows() + 1);
}

std::uint64_t Tiling::halo_cells(const Task& task, std::size_t row) const {
  return row < head_rows() ? boards(task) : tails(bar_, row, tile(task).most);
}

// A reader has `row` one longer, and so may some of the equal rows after it, the tile's included.
std::uint64_t Tiling::readers(const Task& task, std::size_t row) const {
  const std::uint64_t next_start = starts_[task.place + 1];
  if (row == head_rows()) return next_start <= room(task, row) ? 1 : 0;
  const std::uint64_t length = task.head[row];
  if (length == room(task, row)) return 0;
  const bool reaches_next_place = task.head.back() == length && next_start == length + 1;
  return std::ranges::count(task.head, length) + (reaches_next_place ? 1 : 0);
}

std::optional<Task> Tiling::source(const Task& task, std::size_t row) const {
  if ((row == head_rows() ? task.place : task.head[row]) == 0) return std::nullopt;
  Task bitten = task;
  for (std::size_t later = row; later < head_rows(); ++later) {
    bitten.head[later] = std::min(task.head[later], task.head[row] - 1);
  }
  if (row == head_rows() || starts_[task.place] > bitten.head.back()) --bitten.place;
  return bitten;
}

}  // namespace gamesum::chomp
