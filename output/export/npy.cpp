// NumPy's array file, version 1.0: a Python dictionary that describes the array, then its cells in
// row-major order, which is the order in which positions sort.
#include <fmt/format.h>

#include <array>

#include "output/export/writer.hpp"

namespace gamesum {
namespace {

class NpyWriter final : public Writer {
 public:
  NpyWriter(const Product& game, Column column, TextBuffer& out)
      : game_(game), column_(column), out_(out) {}

  void begin(std::uint64_t largest) override {
    while (cell_bytes_ < sizeof(largest) && largest >> 8 * cell_bytes_ != 0) cell_bytes_ *= 2;
    std::string shape;
    for (const Axis& axis : game_.axes()) shape += fmt::format("{}, ", axis.size);
    std::string header = fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({})}}",
                                     cell_bytes_ == 1 ? '|' : '<',
                                     column_ == Column::outcome ? 'b' : 'u', cell_bytes_, shape);

    constexpr std::string_view magic_and_version("\x93NUMPY\x01\x00", 8);
    constexpr std::size_t length_bytes = 2;
    constexpr std::size_t alignment = 64;
    const std::size_t used = magic_and_version.size() + length_bytes + header.size();
    header.append(alignment - 1 - used % alignment, ' ') += '\n';
    out_ << magic_and_version;
    write_little_endian(header.size(), length_bytes);
    out_ << header;
  }

  void row(PositionId /*position*/, std::uint64_t value) override {
    write_little_endian(value, cell_bytes_);
  }

  [[nodiscard]] std::unique_ptr<Writer> helper(TextBuffer& out) const override {
    auto copy = std::make_unique<NpyWriter>(game_, column_, out);
    copy->cell_bytes_ = cell_bytes_;
    return copy;
  }

 private:
  void write_little_endian(std::uint64_t value, std::size_t count) {
    std::array<char, sizeof(value)> bytes{};
    for (std::size_t b = 0; b < count; ++b) bytes[b] = static_cast<char>(value >> 8 * b);
    out_ << std::string_view(bytes.data(), count);
  }

  const Product& game_;
  Column column_;
  TextBuffer& out_;
  std::size_t cell_bytes_ = 1;
};

}  // namespace

std::unique_ptr<Writer> npy_writer(const Product& game, Column column, TextBuffer& out) {
  constexpr std::size_t most_numpy_axes = 64;
  if (game.axes().size() > most_numpy_axes) {
    throw BadInput(fmt::format("a NumPy array has at most {} axes, and this game has {}",
                               most_numpy_axes, game.axes().size()));
  }
  return std::make_unique<NpyWriter>(game, column, out);
}

}  // namespace gamesum
