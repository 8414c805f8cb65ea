#pragma once

namespace gamesum::cli {

// From now on Ctrl-C ends the process at once with status 130, a closed pipe ends it quietly, and
// a file that outgrows its limit is a failed write.
void handle_signals();

// While one of these lives, the first SIGINT or SIGTERM only sets `stop_was_requested()`, so that
// work can record its state. Another, a second later, ends the process.
class GracefulStop {
 public:
  GracefulStop();
  GracefulStop(const GracefulStop&) = delete;
  GracefulStop& operator=(const GracefulStop&) = delete;
  ~GracefulStop();
};

[[nodiscard]] bool stop_was_requested();

}  // namespace gamesum::cli
