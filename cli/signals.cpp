#include "cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <tuple>

#include "cli/command.hpp"

namespace gamesum::cli {
namespace {

// Global, because a signal handler can reach nothing else.
std::atomic<int> graceful_stops = 0;
std::atomic<bool> stop_requested = false;

void on_stop_signal(int number) {
  if (graceful_stops > 0 && !stop_requested.exchange(true)) return;
  // The shell's prompt should not follow a progress bar on its line.
  if (isatty(STDERR_FILENO) != 0) std::ignore = write(STDERR_FILENO, "\n", 1);
  if (number == SIGINT) _exit(static_cast<int>(Status::interrupted));
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void handle_signals() {
  std::signal(SIGINT, on_stop_signal);
  std::signal(SIGTERM, on_stop_signal);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_IGN);
}

GracefulStop::GracefulStop() { ++graceful_stops; }
GracefulStop::~GracefulStop() { --graceful_stops; }

bool stop_was_requested() { return stop_requested; }

}  // namespace gamesum::cli
