// Work goes in rounds. Jobs run side by side until one needs more than its share, or too many
// results wait for an earlier one. Then the workers end, and the jobs that are left run alone.
#include "cli/batch/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>

#include "base/memory/free_memory.hpp"
#include "base/stopwatch.hpp"
#include "cli/batch/job_files.hpp"

namespace gamesum::cli {
namespace {

// Workers are threads of their own, since one of oneTBB's could start a second job inside a first.
class Scheduler {
 public:
  Scheduler(const Schedule& schedule, const Resources& whole)
      : schedule_(schedule),
        backlog_limit_(std::min<std::uint64_t>(whole.memory / 16, 64 << 20)),
        alone_{whole.less(static_cast<double>(backlog_limit_)), true},
        shared_{whole, whole.threads == 1} {
    constexpr std::uint64_t least_share = std::uint64_t{8} << 20;
    workers_ = std::clamp<std::uint64_t>(alone_.resources.memory / least_share, 1, whole.threads);
    shared_.resources.threads = 1;
    shared_.resources.memory = alone_.resources.memory / workers_;
    shared_.resources.progress = [&](double) { return !has_failed_ && whole.progress(0); };
  }

  void run() {
    for (; has_jobs_; round_is_over_ = false) {
      std::vector<std::jthread> others;
      while (others.size() + 1 < workers_ && !round_is_over_) others.emplace_back([&] { work(); });
      work();
      others.clear();
      if (error_) std::rethrow_exception(error_);
      while (!backlog_.empty()) {
        release_freed_memory();
        finish(backlog_.front(), attempt(backlog_.front().job, alone_).value());
      }
    }
  }

 private:
  struct Started {
    Job job;
    std::optional<JobResult> result;
    std::uint64_t bytes = 0;  // once it has its result
  };

  void work() try {
    std::unique_lock lock(mutex_);
    while (!round_is_over_) {
      std::optional<Job> job = schedule_.next_job();
      has_jobs_ = job.has_value();
      if (!job) return;
      Started& started = backlog_.emplace_back(Started{std::move(*job)});
      std::optional<JobResult> result;
      if (!writes_files(started.job)) {
        lock.unlock();
        result = attempt(started.job, shared_);
        lock.lock();
      }
      if (result) finish(started, std::move(*result));
      if (!result || backlog_bytes_ > backlog_limit_) round_is_over_ = true;
    }
  } catch (...) {
    round_is_over_ = true;
    if (!has_failed_.exchange(true)) error_ = std::current_exception();
  }

  [[nodiscard]] std::optional<JobResult> attempt(const Job& job, const Seat& seat) const {
    constexpr double seconds_to_touch_much_memory = 0.01;
    const Stopwatch stopwatch;
    std::optional<JobResult> result = schedule_.attempt(job, seat);
    if (stopwatch.seconds() > seconds_to_touch_much_memory) release_freed_memory();
    return result;
  }

  void finish(Started& done, JobResult result) {
    done.bytes = 2 * sizeof(Started) + done.job.text.capacity() + result.json.capacity() +
                 result.error.capacity();
    done.result = std::move(result);
    backlog_bytes_ += done.bytes;
    for (; !backlog_.empty() && backlog_.front().result; backlog_.pop_front()) {
      // The result is taken out first: if a failed write tears its line, no other may follow.
      schedule_.record(backlog_.front().job, *std::exchange(backlog_.front().result, {}));
      backlog_bytes_ -= backlog_.front().bytes;
    }
  }

  const Schedule& schedule_;
  std::uint64_t backlog_limit_;
  Seat alone_;
  Seat shared_;
  std::uint64_t workers_ = 1;

  std::mutex mutex_;
  std::deque<Started> backlog_;  // in order, from the first job that is not recorded
  std::uint64_t backlog_bytes_ = 0;
  bool has_jobs_ = true;
  std::atomic<bool> round_is_over_ = false;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr error_;
};

}  // namespace

void run_in_order(const Schedule& schedule, const Resources& whole) {
  Scheduler(schedule, whole).run();
}

}  // namespace gamesum::cli
