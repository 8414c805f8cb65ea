#include "cli/process/threads.hpp"

#include <oneapi/tbb/global_control.h>

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>

#include "cli/framework/failure.hpp"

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

}  // namespace

void allow_threads(unsigned count) {
  constexpr auto limit = tbb::global_control::max_allowed_parallelism;
  std::set_terminate(end_on_uncaught_exception);
  static std::optional<tbb::global_control> raised;
  if (count > tbb::global_control::active_value(limit)) raised.emplace(limit, count);
}

}  // namespace gamesum::cli
