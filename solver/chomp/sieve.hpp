#pragma once

#include <cstdint>
#include <span>

#include "base/resources.hpp"
#include "graph/families/chomp.hpp"

namespace gamesum {

using VisitBoard = FunctionRef<void(std::span<const std::uint64_t>)>;

// Shows `visit` the row lengths of each P-position, in order.
void sieve_chomp(const Chomp& bar, bool misere, const Resources& resources, VisitBoard visit);

[[nodiscard]] double chomp_sieve_bytes(std::uint64_t rows, std::uint64_t columns);

}  // namespace gamesum
