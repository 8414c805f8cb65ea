// What the program itself takes out of --memory.
#pragma once

#include <cstdint>
#include <optional>

#include "base/memory/free_memory.hpp"

namespace gamesum::cli {

// What the program holds before any game: code, libraries and stacks.
[[nodiscard]] std::uint64_t program_footprint(unsigned threads);

// --memory if it is given, or else most of what the system has free for so many threads.
[[nodiscard]] std::uint64_t memory_bound(std::optional<std::uint64_t> given, unsigned threads);

// What a bound on resident memory leaves beside that. Throws TooLarge if it leaves nothing.
[[nodiscard]] std::uint64_t memory_for_work(std::uint64_t bound, unsigned threads);

}  // namespace gamesum::cli
