#pragma once

#include <cstdint>
#include <stdexcept>
#include <string_view>

#include "gamesum/error.hpp"

namespace gamesum::fuzz {

// Inputs that need more must be refused before they take it.
inline constexpr std::uint64_t memory_bound = 20'000'000;

inline void require(bool property, const char* what) {
  if (!property) throw std::logic_error(what);
}

// Each target defines it, and may throw gamesum::Error. Anything else that goes wrong is a finding.
void try_input(std::string_view input);

}  // namespace gamesum::fuzz
