#include "cli/process/threads.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_scheduler_observer.h>
#include <sched.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <utility>

#include "cli/framework/program.hpp"

namespace gamesum::cli {
namespace {

// oneTBB's workers start each other, so nothing can catch what one of them throws in doing so.
[[noreturn]] void end_on_uncaught_exception() {
  if (std::current_exception() == nullptr) std::abort();
  const Failure failure = current_failure();
  std::fputs(("gamesum: " + failure.message + "\n").c_str(), stderr);
  if (failure.status != Status::does_not_fit) std::abort();
  std::_Exit(static_cast<int>(failure.status));
}

// In a virtual machine Linux often starts a worker on the main thread's core, and leaves it there
// for longer than a whole solve takes. Such a worker steps aside once; it is not pinned.
class Spreader final : public tbb::task_scheduler_observer {
 public:
  Spreader() { observe(); }
  ~Spreader() override { observe(false); }

  void on_scheduler_entry(bool is_worker) override {
    thread_local bool has_come = false;
    if (!is_worker || std::exchange(has_come, true) || sched_getcpu() != main_core_) return;
    cpu_set_t allowed;
    if (main_core_ < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(main_core_, &others);
    sched_setaffinity(0, sizeof others, &others);
    sched_setaffinity(0, sizeof allowed, &allowed);
  }

 private:
  int main_core_ = sched_getcpu();
};

}  // namespace

void allow_threads(unsigned count) {
  constexpr auto limit = tbb::global_control::max_allowed_parallelism;
  std::set_terminate(end_on_uncaught_exception);
  static std::optional<tbb::global_control> raised;
  if (count > tbb::global_control::active_value(limit)) raised.emplace(limit, count);
  static Spreader spreader;
}

}  // namespace gamesum::cli
