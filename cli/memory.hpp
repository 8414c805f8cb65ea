// What the machine has, and what this process takes of it.
#pragma once

#include <cstdint>
#include <filesystem>

namespace gamesum::cli {

// The least that the machine and the process's cgroups (version 1 or 2) can still give it. Tests
// pass the `root` of a made-up /proc and /sys.
[[nodiscard]] std::uint64_t free_memory(const std::filesystem::path& root = "/");

// What the program holds before any game: code, libraries, stacks and output buffers.
[[nodiscard]] std::uint64_t program_footprint(unsigned threads);

// Hands back to the system what the allocator has kept, so that it no longer counts as resident.
void release_freed_memory();

// The most resident memory that the process has had.
[[nodiscard]] std::uint64_t peak_memory();

}  // namespace gamesum::cli
