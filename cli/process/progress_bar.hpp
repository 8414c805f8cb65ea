#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

namespace gamesum::cli {

// One line on standard error that shows after a second's work. It draws from a thread of its own,
// so that reporting costs the workers one store, and silent work still shows a running clock.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void begin_stage(std::string_view name);
  void report(double share_done) { share_done_.store(share_done, std::memory_order_relaxed); }

  // Takes the bar off the screen, and keeps it off for as long as the lock is held and a second.
  [[nodiscard]] std::unique_lock<std::mutex> hide();

 private:
  using Clock = std::chrono::steady_clock;

  void animate(const std::stop_token& stop);
  [[nodiscard]] std::string line(Clock::time_point now);

  std::atomic<double> share_done_ = 0;
  std::mutex mutex_;
  std::condition_variable_any wake_;
  std::string stage_ = "working";
  Clock::time_point hidden_since_ = Clock::now();
  bool is_shown_ = false;

  // The rate is measured from here, since a resumed run does not start at nothing.
  Clock::time_point base_time_ = Clock::now();
  double base_share_ = 0;

  std::jthread animator_;
};

}  // namespace gamesum::cli
