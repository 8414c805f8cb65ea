// What an engine finds out about a position, and how numbers for many positions are held.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

namespace gamesum {

enum class Measure : std::uint8_t {
  outcome,     // N or P
  grundy,      // the least value that no successor has; a misère sink has 1
  remoteness,  // the length of play when the winner hurries and the loser stalls; a sink has 0
};

[[nodiscard]] constexpr std::string_view name_of(Measure measure) {
  return measure == Measure::outcome  ? "outcome"
         : measure == Measure::grundy ? "grundy"
                                      : "remoteness";
}

// Grundy values or remotenesses, in cells of any width that holds them.
using Values = std::variant<std::span<const std::uint8_t>, std::span<const std::uint16_t>,
                            std::span<const std::uint32_t>>;

// The same, to be written.
using Cells =
    std::variant<std::span<std::uint8_t>, std::span<std::uint16_t>, std::span<std::uint32_t>>;

[[nodiscard]] inline Values values_in(const Cells& cells) {
  return std::visit(
      []<class Cell>(std::span<Cell> span) -> Values { return std::span<const Cell>(span); },
      cells);
}

[[nodiscard]] inline std::uint32_t value_at(const Values& values, std::uint64_t index) {
  return std::visit([&](auto cells) -> std::uint32_t { return cells[index]; }, values);
}

// The narrowest cell that holds a value.
[[nodiscard]] constexpr unsigned cell_bytes_for(std::uint64_t value) {
  return value <= UINT8_MAX ? 1 : value <= UINT16_MAX ? 2 : 4;
}

}  // namespace gamesum
