// NumPy's array file, version 1.0: a Python dictionary that describes the array, then its cells in
// row-major order, which is the order in which positions sort.
#include "output/export/npy.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/files/bytes.hpp"
#include "base/in_order.hpp"

namespace gamesum {
namespace {

void write_npy_header(const ExportJob& job, std::size_t cell_bytes) {
  std::string shape;
  for (const Axis& axis : job.game.axes()) shape += fmt::format("{}, ", axis.size);
  std::string header = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({})}}",
                                   cell_bytes == 1 ? '|' : '<',
                                   job.column == Column::outcome ? 'b' : 'u', cell_bytes, shape);

  constexpr std::string_view magic_and_version("\x93NUMPY\x01\x00", 8);
  constexpr std::size_t length_bytes = 2;
  constexpr std::size_t alignment = 64;
  const std::size_t used = magic_and_version.size() + length_bytes + header.size();
  header.append(alignment - 1 - used % alignment, ' ') += '\n';
  job.out << magic_and_version << low_bytes(header.size(), length_bytes) << header;
}

template <class Cell>
void write_array_of(const ExportJob& job, const KeyedTable& table) {
  write_npy_header(job, sizeof(Cell));
  std::vector<std::vector<Cell>> pieces(piece_slots(job.resources));
  std::vector<std::uint64_t> firsts(pieces.size());
  const std::uint64_t piece_cells =
      std::clamp<std::uint64_t>(job.resources.memory / 4 / pieces.size(), 1 << 12, 1 << 20) /
      sizeof(Cell);
  std::uint64_t next = 0;
  const auto start = [&](std::size_t slot) {
    firsts[slot] = next;
    pieces[slot].resize(std::min(piece_cells, job.game.size() - next));
    next += pieces[slot].size();
    return !pieces[slot].empty();
  };
  const auto make = [&](std::size_t slot) { table.read(firsts[slot], std::span(pieces[slot])); };
  const auto write = [&](std::size_t slot) {
    job.resources.report(static_cast<double>(firsts[slot]) / static_cast<double>(job.game.size()));
    job.out << chars_of(std::span(pieces[slot]));
  };
  write_in_order(job.resources, {start, make, write});
  job.out.flush();
}

}  // namespace

void check_suits_npy(const ExportJob& job) {
  if (job.where != nullptr) {
    throw BadInput("an npy array has every position, so it takes no --where");
  }
  constexpr std::size_t most_numpy_axes = 64;
  if (job.game.axes().size() > most_numpy_axes) {
    throw BadInput(fmt::format("a NumPy array has at most {} axes, and this game has {}",
                               most_numpy_axes, job.game.axes().size()));
  }
}

void write_npy(const ExportJob& job, const KeyedTable& table) {
  if (table.largest() <= UINT8_MAX) return write_array_of<std::uint8_t>(job, table);
  if (table.largest() <= UINT16_MAX) return write_array_of<std::uint16_t>(job, table);
  write_array_of<std::uint32_t>(job, table);
}

}  // namespace gamesum
