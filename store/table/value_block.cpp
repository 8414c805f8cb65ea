#include "store/table/value_block.hpp"

#include <algorithm>

#include "solver/results/values_simd.hpp"

namespace gamesum::table {

std::string byte_planes_of(const Values& values, std::uint64_t first, std::uint64_t count) {
  const auto split = [=](auto cells) {
    std::string planes(count * cell_bytes_for(largest_of(cells.subspan(first, count))), '\0');
    for (std::uint64_t plane = 0; plane * count < planes.size(); ++plane) {
      std::ranges::transform(cells.subspan(first, count), &planes[plane * count],
                             [plane](auto cell) { return static_cast<char>(cell >> 8 * plane); });
    }
    return planes;
  };
  return std::visit(split, values);
}

void read_byte_planes(std::string_view planes, const Cells& cells, std::uint64_t first,
                      std::uint64_t count) {
  const auto join = [=]<class Cell>(std::span<Cell> all) {
    const std::span<Cell> own = all.subspan(first, count);
    std::ranges::fill(own, 0);
    for (std::uint64_t plane = 0; plane * count < planes.size(); ++plane) {
      const auto add = [plane](Cell cell, unsigned char byte) {
        return static_cast<Cell>(cell | Cell{byte} << 8 * plane);
      };
      std::transform(own.begin(), own.end(), &planes[plane * count], own.begin(), add);
    }
  };
  std::visit(join, cells);
}

}  // namespace gamesum::table
