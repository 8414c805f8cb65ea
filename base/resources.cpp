#include "base/resources.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <sched.h>

#include <optional>
#include <thread>

#include "base/units.hpp"

namespace gamesum {
namespace {

// In a virtual machine Linux often wakes a worker on its caller's core, and leaves it there for
// longer than a whole solve takes. Such a worker steps aside once; it is not pinned.
void leave_core(int core) {
  cpu_set_t allowed;
  if (core < 0 || sched_getcpu() != core) return;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(core, &others);
  if (sched_setaffinity(0, sizeof others, &others) != 0) return;
  sched_setaffinity(0, sizeof allowed, &allowed);
}

}  // namespace

void Resources::require(double bytes, std::string_view what) const {
  const auto available = static_cast<double>(memory);
  if (bytes <= available) return;
  throw TooLarge(fmt::format("{} needs {} of memory, and {} is available", what, bytes_text(bytes),
                             bytes_text(available)));
}

Resources Resources::less(double bytes) const {
  Resources rest = *this;
  rest.memory =
      bytes < static_cast<double>(memory) ? memory - static_cast<std::uint64_t>(bytes) : 0;
  return rest;
}

unsigned Resources::thread_count() const {
  return threads != 0 ? threads : static_cast<unsigned>(tbb::info::default_concurrency());
}

void Resources::run(FunctionRef<void()> work) const {
  const auto count = static_cast<int>(thread_count());
  // oneTBB starts no more threads than there are cores unless it is told to.
  std::optional<tbb::global_control> more_threads;
  if (count > tbb::info::default_concurrency()) {
    more_threads.emplace(tbb::global_control::max_allowed_parallelism, thread_count());
  }
  tbb::task_arena(count).execute([&] {
    // These are the oldest tasks, and so the first that workers take.
    tbb::task_group spreading;
    for (int worker = 1; worker < count; ++worker) {
      spreading.run([caller = std::this_thread::get_id(), core = sched_getcpu()] {
        if (std::this_thread::get_id() != caller) leave_core(core);
      });
    }
    work();
    spreading.wait();
  });
}

}  // namespace gamesum
