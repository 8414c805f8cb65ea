#include "cli/process/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <tuple>

#include "cli/framework/command.hpp"

namespace gamesum::cli {
namespace {

using Instant = std::chrono::steady_clock::time_point;

// Global, because a signal handler can reach nothing else.
std::atomic<int> graceful_stops = 0;
std::atomic<Instant> first_signal = Instant::max();

// timeout(1) and some schedulers send one stop twice: to the process, and to its group.
bool is_first_signal_or_its_echo() {
  const Instant now = std::chrono::steady_clock::now();
  Instant first = Instant::max();
  return first_signal.compare_exchange_strong(first, now) || now - first < std::chrono::seconds(1);
}

void on_stop_signal(int number) {
  if (graceful_stops > 0 && is_first_signal_or_its_echo()) return;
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

bool stop_was_requested() { return first_signal.load() != Instant::max(); }

}  // namespace gamesum::cli
