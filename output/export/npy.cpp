// NumPy's array file, version 1.0: a Python dictionary that describes the array, then its cells in
// row-major order, which is the order in which positions sort.
#include <fmt/format.h>

#include "base/files/bytes.hpp"
#include "output/export/writer.hpp"

namespace gamesum {
namespace {

class NpyWriter final : public Writer {
 public:
  using Writer::Writer;

  void begin(std::uint64_t largest) override {
    while (cell_bytes_ < sizeof(largest) && largest >> 8 * cell_bytes_ != 0) cell_bytes_ *= 2;
    std::string shape;
    for (const Axis& axis : job().game.axes()) shape += fmt::format("{}, ", axis.size);
    std::string header =
        fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({})}}",
                    cell_bytes_ == 1 ? '|' : '<', job().column == Column::outcome ? 'b' : 'u',
                    cell_bytes_, shape);

    constexpr std::string_view magic_and_version("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t length_bytes = 2;
    constexpr std::size_t alignment = 64;
    const std::size_t used = magic_and_version.size() + length_bytes + header.size();
    header.append(alignment - 1 - used % alignment, ' ') += '\n';
    job().out << magic_and_version << low_bytes(header.size(), length_bytes) << header;
  }

  void spell(std::span<const Row> rows, std::string& text) const override {
    for (const Row& row : rows) text += low_bytes(row.value, cell_bytes_);
  }

 private:
  std::size_t cell_bytes_ = 1;
};

}  // namespace

std::unique_ptr<Writer> npy_writer(const ExportJob& job) {
  if (job.where != nullptr) {
    throw BadInput("an npy array has every position, so it takes no --where");
  }
  constexpr std::size_t most_numpy_axes = 64;
  if (job.game.axes().size() > most_numpy_axes) {
    throw BadInput(fmt::format("a NumPy array has at most {} axes, and this game has {}",
                               most_numpy_axes, job.game.axes().size()));
  }
  return std::make_unique<NpyWriter>(job);
}

}  // namespace gamesum
