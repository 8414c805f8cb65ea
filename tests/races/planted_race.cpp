// Two oneTBB tasks race on purpose. If ThreadSanitizer misses that, its silence proves nothing.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>
#include <thread>

int main() {
  const tbb::global_control two_threads(tbb::global_control::max_allowed_parallelism, 2);
  std::atomic<int> started = 0;
  int unguarded = 0;
  tbb::task_arena(2).execute([&] {
    tbb::parallel_for(0, 2, [&](int) {
      started.fetch_add(1, std::memory_order_relaxed);
      while (started.load(std::memory_order_relaxed) < 2) std::this_thread::yield();
      ++unguarded;
    });
  });
  return unguarded == 2 ? 0 : 1;
}
