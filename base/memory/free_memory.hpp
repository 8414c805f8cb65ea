// What the system says about memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace gamesum {

// What `ulimit -v` still allows, if it is set. Tests pass the `root` of a made-up /proc and /sys.
[[nodiscard]] std::optional<std::uint64_t> free_address_space(
    const std::filesystem::path& root = "/");

// The least that this, the machine and the process's cgroups (version 1 or 2) can still give it.
[[nodiscard]] std::uint64_t free_memory(const std::filesystem::path& root = "/");

// The most resident memory that the process has had.
[[nodiscard]] std::uint64_t peak_memory();

// Hands back to the system what the allocator has kept, so that it no longer counts as resident.
void release_freed_memory();

}  // namespace gamesum
