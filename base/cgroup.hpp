// The limits that a container or a batch system sets on this process. Tests pass the `root` of a
// made-up /proc and /sys.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace gamesum {

// The folders of the process's cgroups, of version 1 or 2, and of their ancestors, which bind too.
[[nodiscard]] std::vector<std::filesystem::path> cgroup_folders(std::string_view controller,
                                                                const std::filesystem::path& root);

// The number after the word `key` in a file, or the file's first word if there is no key.
[[nodiscard]] std::optional<std::uint64_t> number_in(const std::filesystem::path& path,
                                                     std::string_view key = "");

// The processor time that the process may use, in cores, rounded up. UINT_MAX if it has no quota.
[[nodiscard]] unsigned cpu_quota(const std::filesystem::path& root = "/");

}  // namespace gamesum
