#include "cli/process/memory.hpp"

#include <malloc.h>

#include <algorithm>

#include "base/resources.hpp"

namespace gamesum::cli {

std::uint64_t program_footprint(unsigned threads) {
  constexpr std::uint64_t code_and_libraries = 8'000'000;
  constexpr std::uint64_t per_thread = 100'000;
  return code_and_libraries + threads * per_thread;
}

std::uint64_t memory_bound(std::optional<std::uint64_t> given, unsigned threads) {
  // Under `ulimit -v` what is only reserved counts too: each worker's stack, and the 64 MB that
  // glibc would set aside for it. A small game starts few workers, so they are given half at most.
  constexpr std::uint64_t reserved_per_worker = 6'000'000;
  const std::optional<std::uint64_t> addresses = free_address_space();
  if (addresses) mallopt(M_ARENA_MAX, 1);
  if (given) return *given;
  std::uint64_t room = free_memory();
  if (addresses) {
    room =
        std::min(room, *addresses - std::min(*addresses / 2, (threads - 1) * reserved_per_worker));
  }
  // A tenth is left for the kernel's page tables and for the neighbours.
  return room / 10 * 9;
}

std::uint64_t memory_for_work(std::uint64_t bound, unsigned threads) {
  // For buffers of text, and for what the allocator rounds up.
  constexpr std::uint64_t margin = 2'000'000;
  const std::uint64_t reserved = program_footprint(threads) + margin;
  Resources{.memory = bound}.require(static_cast<double>(reserved), "the program itself");
  return bound - reserved;
}

}  // namespace gamesum::cli
