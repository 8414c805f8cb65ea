// Each target may throw gamesum::Error at any input. Anything else that goes wrong is a finding.
#pragma once

#include <cstddef>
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

inline int run(const std::uint8_t* data, std::size_t size, void (*target)(std::string_view)) {
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const Error& error) {
    require(error.what()[0] != '\0', "a refusal gives its reason");
  }
  return 0;
}

}  // namespace gamesum::fuzz
