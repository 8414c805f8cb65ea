#include "base/memory/free_memory.hpp"

#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace gamesum {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kibibyte = 1024;
constexpr std::uint64_t no_memory_limit = std::numeric_limits<std::uint64_t>::max();

// The number after the word `key` in a file, or the file's first word if there is no key.
std::optional<std::uint64_t> number_in(const fs::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string word; word != key && file >> word;) continue;
  std::uint64_t number = 0;
  if (file >> number) return number;
  return std::nullopt;
}

struct CgroupFiles {
  std::string_view mount;
  std::string_view limit;
  std::string_view held;  // the key in memory.stat of what the kernel cannot take back
};

constexpr CgroupFiles cgroup_v1{"sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"};
constexpr CgroupFiles cgroup_v2{"sys/fs/cgroup", "memory.max", "anon"};

// Every ancestor's limit binds too. In a container the group's own folder may be the mount itself.
std::uint64_t room_in_cgroup(const fs::path& root, const CgroupFiles& files, fs::path group) {
  std::uint64_t room = no_memory_limit;
  for (group = group.relative_path();; group = group.parent_path()) {
    const fs::path folder = root / files.mount / group;
    if (const auto limit = number_in(folder / files.limit)) {
      const std::uint64_t held = number_in(folder / "memory.stat", files.held).value_or(0);
      room = std::min(room, *limit - std::min(*limit, held));
    }
    if (group.empty()) return room;
  }
}

}  // namespace

std::uint64_t free_memory(const fs::path& root) {
  const auto available = number_in(root / "proc/meminfo", "MemAvailable:");
  std::uint64_t room = available ? *available * kibibyte : no_memory_limit;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    if (controllers.empty()) {
      room = std::min(room, room_in_cgroup(root, cgroup_v2, group));
    } else if (controllers.find("memory") != std::string::npos) {
      room = std::min(room, room_in_cgroup(root, cgroup_v1, group));
    }
  }
  return room;
}

// Not getrusage, whose figure starts from that of the process which launched this one.
std::uint64_t peak_memory() {
  return number_in("/proc/self/status", "VmHWM:").value_or(0) * kibibyte;
}

void release_freed_memory() { malloc_trim(0); }

}  // namespace gamesum
