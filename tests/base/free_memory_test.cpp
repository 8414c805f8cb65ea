#include "base/memory/free_memory.hpp"

#include <gtest/gtest.h>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(FreeMemory, IsTheLeastOfTheMachineAndEveryCgroupAbove) {
  const Folder root;
  root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:   8000 kB\n");
  EXPECT_EQ(free_memory(root.path()), 8000 * 1024);

  root.write("proc/self/cgroup", "0::/jobs/mine\n");
  root.write("sys/fs/cgroup/jobs/mine/memory.max", "max\n");
  root.write("sys/fs/cgroup/jobs/memory.max", "5000\n");
  root.write("sys/fs/cgroup/jobs/memory.stat", "file 3000\nanon 1000\n");
  EXPECT_EQ(free_memory(root.path()), 4000);
  root.write("sys/fs/cgroup/jobs/mine/memory.high", "3000\n");
  EXPECT_EQ(free_memory(root.path()), 3000);

  root.write("proc/self/cgroup", "5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "2000\n");
  EXPECT_EQ(free_memory(root.path()), 2000);

  root.write("proc/self/status", "VmPeak: 9 kB\nVmSize: 1 kB\n");
  root.write("proc/self/limits", "Max address space  unlimited  unlimited  bytes\n");
  EXPECT_EQ(free_memory(root.path()), 2000);
  root.write("proc/self/limits", "Max processes 7 7\nMax address space  2024  unlimited  bytes\n");
  EXPECT_EQ(free_memory(root.path()), 1000);
}

}  // namespace
}  // namespace gamesum::testing
