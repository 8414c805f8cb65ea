#include "base/resources.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>

#include "base/cgroup.hpp"
#include "base/units.hpp"

namespace gamesum {

void Resources::require(double bytes, std::string_view what) const {
  const auto available = static_cast<double>(memory);
  if (bytes <= available) return;
  throw TooLarge(fmt::format("{} needs {} of memory, and {} is available", what,
                             bytes_text(bytes, available), bytes_text(available, bytes)));
}

Resources Resources::less(double bytes) const {
  Resources rest = *this;
  rest.memory =
      bytes < static_cast<double>(memory) ? memory - static_cast<std::uint64_t>(bytes) : 0;
  return rest;
}

unsigned Resources::thread_count() const {
  if (threads != 0) return threads;
  static const unsigned quota = cpu_quota();  // oneTBB 2021 does not look at it
  return std::min(quota, static_cast<unsigned>(tbb::this_task_arena::max_concurrency()));
}

void Resources::run(FunctionRef<void()> work) const {
  using tbb::global_control;
  const auto count = static_cast<int>(std::min<std::size_t>(
      thread_count(), global_control::active_value(global_control::max_allowed_parallelism)));
  if (count != tbb::this_task_arena::max_concurrency()) {
    tbb::task_arena(count).execute([&] { work(); });
  } else {
    // Cancelling the caller's tasks must not cut this work short in silence; and while it waits,
    // this thread must not take one of them up.
    tbb::task_group_context apart(tbb::task_group_context::isolated);
    tbb::this_task_arena::isolate([&] { tbb::task_group(apart).run_and_wait([&] { work(); }); });
  }
}

}  // namespace gamesum
