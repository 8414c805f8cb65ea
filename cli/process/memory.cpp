#include "cli/process/memory.hpp"

#include "base/resources.hpp"

namespace gamesum::cli {

std::uint64_t program_footprint(unsigned threads) {
  constexpr std::uint64_t code_and_libraries = 8'000'000;
  constexpr std::uint64_t per_thread = 100'000;
  return code_and_libraries + threads * per_thread;
}

std::uint64_t memory_for_work(std::uint64_t bound, unsigned threads) {
  // For buffers of text, and for what the allocator rounds up.
  constexpr std::uint64_t margin = 2'000'000;
  const std::uint64_t reserved = program_footprint(threads) + margin;
  Resources{.memory = bound}.require(static_cast<double>(reserved), "the program itself");
  return bound - reserved;
}

}  // namespace gamesum::cli
