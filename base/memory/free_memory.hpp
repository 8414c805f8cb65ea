// What the system says about memory.
#pragma once

#include <cstdint>
#include <filesystem>

namespace gamesum {

// The least that the machine and the process's cgroups (version 1 or 2) can still give it. Tests
// pass the `root` of a made-up /proc and /sys.
[[nodiscard]] std::uint64_t free_memory(const std::filesystem::path& root = "/");

// The most resident memory that the process has had.
[[nodiscard]] std::uint64_t peak_memory();

// Hands back to the system what the allocator has kept, so that it no longer counts as resident.
void release_freed_memory();

}  // namespace gamesum
