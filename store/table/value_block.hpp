// A block of values is stored as planes of bytes: the lowest byte of each value, then the next, for
// as many as its largest value needs. The higher planes then compress to almost nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "solver/results/values.hpp"

namespace gamesum::table {

// Of `count` values from `first` on.
[[nodiscard]] std::string byte_planes_of(const Values& values, std::uint64_t first,
                                         std::uint64_t count);

// The inverse. The cells must be as wide as the planes are many.
void read_byte_planes(std::string_view planes, const Cells& cells, std::uint64_t first,
                      std::uint64_t count);

}  // namespace gamesum::table
