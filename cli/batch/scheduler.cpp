#include "cli/batch/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "cli/batch/job_files.hpp"
#include "cli/format/text.hpp"
#include "cli/process/memory.hpp"

namespace gamesum::cli {
namespace {

constexpr std::uint64_t least_share = std::uint64_t{8} << 20;

// Workers are threads of their own, not oneTBB tasks, because they block while they wait their
// turn.
class Scheduler {
 public:
  Scheduler(const Schedule& schedule, const Seat& whole)
      : schedule_(schedule),
        backlog_limit_(std::min<std::uint64_t>(whole.allowance.memory / 16, 64 << 20)),
        alone_(whole),
        shared_(whole) {
    alone_.allowance.memory -= backlog_limit_;
    alone_.progress = [this, &whole](double share) { return !stopped_ && whole.progress(share); };
    workers_ = std::clamp<std::uint64_t>(alone_.allowance.memory / least_share, 1,
                                         whole.allowance.threads);
    shared_.allowance = {1, alone_.allowance.memory / workers_};
    shared_.is_alone = whole.allowance.threads == 1;
    shared_.progress = [this](double /*share*/) { return alone_.progress(0); };
  }

  void run() {
    {
      std::vector<std::jthread> others;
      for (std::uint64_t w = 1; w < workers_; ++w) others.emplace_back([this] { work(); });
      work();
    }
    if (error_) std::rethrow_exception(error_);
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  struct Done {
    Job job;
    JobResult result;

    [[nodiscard]] std::uint64_t bytes() const {
      return 2 * sizeof(Done) + job.text.capacity() + result.json.capacity() +
             result.error.capacity();
    }
  };

  void work() {
    try {
      while (run_next_job()) continue;
    } catch (...) {
      const Lock lock(mutex_);
      if (!stopped_.exchange(true)) error_ = std::current_exception();
      changed_.notify_all();
    }
  }

  bool run_next_job() {
    Lock lock(mutex_);
    changed_.wait(lock,
                  [&] { return stopped_ || (queue_.empty() && backlog_bytes_ <= backlog_limit_); });
    std::optional<Job> job = stopped_ ? std::nullopt : schedule_.next_job();
    if (!job) return false;
    const std::uint64_t number = started_++;

    std::optional<JobResult> result;
    if (!writes_files(*job)) {
      ++sharing_;
      result = attempt(*job, shared_, lock);
      --sharing_;
    }
    if (!result) {
      queue_.insert(number);
      changed_.notify_all();
      changed_.wait(lock, [&] { return stopped_ || (sharing_ == 0 && *queue_.begin() == number); });
      if (stopped_) return false;
      release_freed_memory();
      result = attempt(*job, alone_, lock);
      queue_.erase(number);
    }
    finish(number, {std::move(*job), std::move(result).value()});
    changed_.notify_all();
    return true;
  }

  std::optional<JobResult> attempt(const Job& job, const Seat& seat, Lock& lock) const {
    constexpr double seconds_to_touch_much_memory = 0.01;
    lock.unlock();
    const Stopwatch stopwatch;
    std::optional<JobResult> result = schedule_.attempt(job, seat);
    if (stopwatch.seconds() > seconds_to_touch_much_memory) release_freed_memory();
    lock.lock();
    return result;
  }

  void finish(std::uint64_t number, Done done) {
    backlog_bytes_ += backlog_.emplace(number, std::move(done)).first->second.bytes();
    while (!stopped_ && !backlog_.empty() && backlog_.begin()->first == recorded_) {
      // Taken out first: if its line is torn by a failed write, no other may follow it.
      const auto first = backlog_.extract(backlog_.begin());
      schedule_.record(first.mapped().job, first.mapped().result);
      backlog_bytes_ -= first.mapped().bytes();
      ++recorded_;
    }
  }

  const Schedule& schedule_;
  std::uint64_t backlog_limit_;
  Seat alone_;
  Seat shared_;
  std::uint64_t workers_ = 1;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t started_ = 0;
  std::uint64_t recorded_ = 0;
  std::uint64_t sharing_ = 0;              // jobs that are running side by side
  std::set<std::uint64_t> queue_;          // jobs that run alone, or wait to; none starts meanwhile
  std::map<std::uint64_t, Done> backlog_;  // results that wait for an earlier job's
  std::uint64_t backlog_bytes_ = 0;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr error_;
};

}  // namespace

void run_in_order(const Schedule& schedule, const Seat& whole) { Scheduler(schedule, whole).run(); }

}  // namespace gamesum::cli
