// What the program itself takes out of --memory.
#pragma once

#include <cstdint>

#include "solver/free_memory.hpp"

namespace gamesum::cli {

// What the program holds before any game: code, libraries and stacks.
[[nodiscard]] std::uint64_t program_footprint(unsigned threads);

// What a bound on resident memory leaves beside that. Throws TooLarge if it leaves nothing.
[[nodiscard]] std::uint64_t memory_for_work(std::uint64_t bound, unsigned threads);

// Hands back to the system what the allocator has kept, so that it no longer counts as resident.
void release_freed_memory();

}  // namespace gamesum::cli
