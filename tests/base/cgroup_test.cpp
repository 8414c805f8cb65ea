#include "base/cgroup.hpp"

#include <gtest/gtest.h>

#include <climits>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(CpuQuota, IsTheLeastOfTheGroupAndItsAncestorsRoundedUp) {
  const Folder root;
  EXPECT_EQ(cpu_quota(root.path()), UINT_MAX);
  root.write("proc/self/cgroup", "0::/jobs/mine\n");
  root.write("sys/fs/cgroup/jobs/mine/cpu.max", "max 100000\n");
  EXPECT_EQ(cpu_quota(root.path()), UINT_MAX);
  root.write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
  EXPECT_EQ(cpu_quota(root.path()), 3);
  root.write("sys/fs/cgroup/jobs/mine/cpu.max", "1000 100000\n");
  EXPECT_EQ(cpu_quota(root.path()), 1);
}

TEST(CpuQuota, IsReadFromVersion1) {
  const Folder root;
  root.write("proc/self/cgroup", "6:cpuset:/other\n5:cpu,cpuacct:/docker/abc\n");
  root.write("sys/fs/cgroup/cpu/other/cpu.cfs_quota_us", "50000\n");
  root.write("sys/fs/cgroup/cpu/other/cpu.cfs_period_us", "50000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
  EXPECT_EQ(cpu_quota(root.path()), UINT_MAX);
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(cpu_quota(root.path()), 4);
}

}  // namespace
}  // namespace gamesum::testing
