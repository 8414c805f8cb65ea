#include "cli/process/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/resources.hpp"
#include "cli/input/shared_flags.hpp"
#include "cli/process/memory.hpp"
#include "cli/process/signals.hpp"
#include "cli/process/threads.hpp"

namespace gamesum::cli {

Console::Console() {
  if (isatty(STDERR_FILENO) != 0) bar_.emplace();
}

void Console::write(std::string_view output) {
  std::unique_lock<std::mutex> hidden;
  if (bar_ && isatty(STDOUT_FILENO) != 0) hidden = bar_->hide();
  if (std::fwrite(output.data(), 1, output.size(), stdout) == output.size() &&
      std::fflush(stdout) == 0) {
    return;
  }
  const int cause = errno;
  const std::string message =
      "cannot write to standard output: " + std::generic_category().message(cause);
  if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG) throw TooLarge(message);
  throw BadInput(message);
}

void Console::notice(std::string_view line) {
  std::unique_lock<std::mutex> hidden;
  if (bar_) hidden = bar_->hide();
  std::fputs(fmt::format("gamesum: {}\n", line).c_str(), stderr);
}

void Console::begin_stage(std::string_view name) {
  if (bar_) bar_->begin_stage(name);
}

bool Console::progress(double share_done) {
  if (bar_) bar_->report(share_done);
  return !stop_was_requested();
}

Allowance Console::allowance(const Arguments& arguments) const {
  const unsigned threads = Resources{.threads = threads_of(arguments).value_or(0)}.thread_count();
  allow_threads(threads);
  const auto given = arguments.bytes("--memory");
  return {threads, memory_for_work(memory_bound(given, threads), threads)};
}

}  // namespace gamesum::cli
