#pragma once

#include <cstdint>
#include <string>

#include "base/resources.hpp"

namespace gamesum::scaling {

struct Hardware {
  std::string processor;
  std::string vectors;
  std::string system;
  unsigned cores = 0;  // that the process may use
  std::uint64_t memory_bytes = 0;
  double bytes_per_second = 0;  // read and written by a copy on `resources.thread_count()` threads
};

[[nodiscard]] Hardware measure_hardware(const Resources& resources);

}  // namespace gamesum::scaling
