#include "solver/sliced/run/wavefront.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <mutex>
#include <utility>

#include "graph/notation/notation.hpp"
#include "solver/solve.hpp"

namespace gamesum::testing {
namespace {

using sliced::Wavefront;

struct Execution {
  std::vector<std::uint64_t> slabs;  // sorted
  std::uint64_t critical_path = 0;

  [[nodiscard]] double parallelism() const {
    return static_cast<double>(slabs.size()) / static_cast<double>(critical_path);
  }
};

// The tasks of a run with a core for each, when each takes one tick.
Execution execute(const Forecast& planned) {
  const sliced::Schedule schedule(*planned.plan, planned.slope);
  Wavefront wavefront(schedule, 0, schedule.steps(),
                      {[](std::uint64_t) { return true; }, [](std::uint64_t) {}});
  Execution execution;
  std::vector<Wavefront::Task*> ready;
  const auto start = [&](Wavefront::Task& task) { ready.push_back(&task); };
  for (wavefront.begin(start); !ready.empty(); ++execution.critical_path) {
    for (Wavefront::Task* task : std::exchange(ready, {})) {
      execution.slabs.push_back(task->slab);
      wavefront.finish(*task, start);
    }
  }
  std::ranges::sort(execution.slabs);
  return execution;
}

double promised(const Product& game, unsigned threads) {
  const Resources resources{.threads = threads};
  const Forecast planned = forecast(game, EngineId::automatic, resources);
  return planned.engine->parallelism(game, planned, resources);
}

std::vector<Product> games_of_a_billion() {
  return {parse_game("3*nim(1023)"),
          parse_game("3*subtract(1000,squares)"),
          parse_game("wythoff(31700,31700)"),
          parse_game("2*nim(31700)", {.misere = true}),
          parse_game("2*allbut(31700,{2,3})"),
          parse_game("subtract(32767,{1,3,4})+subtract(32767,{2,5,7})"),
          parse_game("2*nim(22400)", {.pass = Pass::unless_sink}),
          parse_game("4*nim(180)", {.compound = Compound::moore, .k = 2}),
          parse_game("kayles(25)+2*subtract(600,{1,2})"),
          parse_game("10*nim(7)")};
}

TEST(Wavefront, GivesSixtyFourThreadsThePromisedParallelism) {
  const auto expect_at_least = [](const Product& game, double least) {
    const Execution execution = execute(forecast(game, EngineId::sliced, {.threads = 64}));
    EXPECT_GE(execution.parallelism(), promised(game, 64)) << game.notation();
    EXPECT_LE(execution.parallelism(), 1.5 * promised(game, 64)) << game.notation();
    EXPECT_GE(promised(game, 64), least) << game.notation();
  };
  for (const Product& game : games_of_a_billion()) expect_at_least(game, 16);
  expect_at_least(parse_game("3*nim(4650)"), 64);
  expect_at_least(parse_game("wythoff(317000,317000)"), 64);
  expect_at_least(parse_game("2*subtract(317000,{1,3,4})"), 64);
}

TEST(Wavefront, NeverNarrowsAsThreadsRise) {
  for (const Product& game : games_of_a_billion()) {
    double before = 1;
    for (const unsigned threads : {1, 2, 3, 8, 64, 512}) {
      const double now = promised(game, threads);
      EXPECT_GE(now, std::exchange(before, now)) << game.notation() << " on " << threads;
    }
  }
}

TEST(Wavefront, HasWorkForFiveHundredCoresInLargeGames) {
  EXPECT_GE(promised(parse_game("3*nim(16383)"), 512), 500);
  EXPECT_GE(promised(parse_game("4*subtract(1023,{1..4})"), 512), 500);
}

TEST(Wavefront, HasTheTasksThatASolveRuns) {
  class Numbers final : public Consumer {
   public:
    void take(const Slab& slab) override {
      const std::scoped_lock lock(mutex_);
      taken.push_back(slab.number);
    }
    std::vector<std::uint64_t> taken;

   private:
    std::mutex mutex_;
  } numbers;
  const Product game = parse_game("wythoff(12000,12000)");
  const Resources resources{.threads = 64};
  const Forecast planned = forecast(game, EngineId::automatic, resources);
  solve(game, planned, resources, std::array<Consumer*, 1>{&numbers});
  std::ranges::sort(numbers.taken);
  EXPECT_EQ(numbers.taken, execute(planned).slabs);
  EXPECT_EQ(numbers.taken.size(), planned.layout.slab_count());
}

}  // namespace
}  // namespace gamesum::testing
