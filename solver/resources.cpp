#include "solver/resources.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>

#include <optional>

#include "graph/units.hpp"

namespace gamesum {

void Resources::require(double bytes, const char* what) const {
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
  tbb::task_arena(count).execute([&] { work(); });
}

}  // namespace gamesum
