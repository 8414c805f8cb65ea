#include "solver/levels/levels.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <atomic>
#include <set>

#include "solver/levels/schedule.hpp"
#include "solver/reference/reference.hpp"
#include "solver/results/values_simd.hpp"
#include "solver/solve.hpp"
#include "tests/support/games.hpp"

namespace gamesum::testing {
namespace {

using Values = std::vector<std::uint64_t>;

std::set<std::uint64_t> successors_of(const Product& game, std::uint64_t index) {
  std::set<std::uint64_t> all;
  game.any_successor(PositionId{index}, [&](PositionId to) {
    all.insert(index_of(to));
    return false;
  });
  return all;
}

Values naive_grundy(const Product& game) {
  Values values(game.size());
  for (std::uint64_t index = 0; index < game.size(); ++index) {
    std::set<std::uint64_t> seen;
    for (const std::uint64_t to : successors_of(game, index)) seen.insert(values[to]);
    while (seen.contains(values[index])) ++values[index];
    if (seen.empty() && game.play().misere) values[index] = 1;
  }
  return values;
}

// From the outcomes, where the engine goes by parity.
Values naive_remoteness(const Product& game) {
  const BitTable outcomes = label_by_definition(game);
  Values values(game.size());
  for (std::uint64_t index = 0; index < game.size(); ++index) {
    Values wins;
    Values losses;
    for (const std::uint64_t to : successors_of(game, index)) {
      (outcomes.is_p(PositionId{to}) ? wins : losses).push_back(values[to] + 1);
    }
    if (!losses.empty()) values[index] = std::ranges::max(losses);
    if (!wins.empty()) values[index] = std::ranges::min(wins);
  }
  return values;
}

Values listed(const ValueTable& table) {
  Values values(table.size());
  for (std::uint64_t index = 0; index < table.size(); ++index) {
    values[index] = table.at(PositionId{index});
  }
  return values;
}

bool agrees_with_reference(const Product& game, unsigned threads) {
  return std::ranges::equal(label_by_levels(game, {.threads = threads}).words(),
                            label_by_definition(game).words());
}

Product random_game(Random& random, std::uint64_t positions) {
  const std::vector<Term> terms = random_sum(random, positions);
  return Product(terms, random_play(random, terms));
}

// Few moves from each position, so that these can be large enough for many tiles or wide tiers.
std::vector<Product> games_for_many_threads() {
  Random random(7);
  const Term heap = subtract(40, {1, 3});
  const Term digraph = random_digraph(random, 65, 3);
  const Term rising = box({{30, 65}, {1, -2, 0, 1, 2, 1}, {}});
  return {
      Product({subtract(512, {1, 4}), subtract(199, {2, 70})}),
      Product({subtract(8000, {1, 3, 4}), subtract(12, {1, 2})}, {.misere = true}),
      Product({heap, digraph, heap}, {.pass = Pass::unless_sink}),
      Product({digraph, heap, heap}, {.compound = Compound::selective}),
      Product({heap, heap, digraph}, {.misere = true, .compound = Compound::continued}),
      Product({heap, rising}, {.pass = Pass::nonzero}),
      Product({rising, heap}, {.compound = Compound::conjunctive}),
      Product(std::vector(10, subtract(2, {1, 2}))),
      Product({subtract(70000, {3000, 4001, 9000})}, {.pass = Pass::unless_sink}),
  };
}

TEST(Levels, AgreesWithTheReferenceOnRandomGames) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const Product game = random_game(random, 3000);
    RC_ASSERT(agrees_with_reference(game, 2));
  }));
}

TEST(Levels, AgreesWithTheReferenceOnAnyNumberOfThreads) {
  for (const Product& game : games_for_many_threads()) {
    for (const unsigned threads : {1U, 2U, 5U}) {
      EXPECT_TRUE(agrees_with_reference(game, threads)) << game.notation() << " on " << threads;
    }
  }
}

// A wrong order shows here even where the labels would happen to come out right.
void expect_sound(levels::Schedule& schedule) {
  const Product& game = schedule.game();
  std::vector<std::atomic<int>> visits(game.size());
  std::atomic<int> too_early = 0;
  const auto visit = [&](std::span<const levels::Run> runs) {
    for (const auto [first, length] : runs) {
      for (std::uint64_t index = first; index < first + length; ++index) {
        const auto is_open = [&](PositionId to) { return visits[index_of(to)] == 0; };
        if (game.any_successor(PositionId{index}, is_open)) ++too_early;
        ++visits[index];
      }
    }
  };
  Resources{.threads = 4}.run([&] { schedule.run(visit); });
  EXPECT_EQ(too_early, 0) << game.notation();
  EXPECT_EQ(std::count(visits.begin(), visits.end(), 1), game.size()) << game.notation();
  EXPECT_EQ(schedule.share_done(), 1);
}

TEST(Schedules, VisitEachPositionOnceAndAfterItsSuccessors) {
  int tiled = 0;
  for (const Product& game : games_for_many_threads()) {
    expect_sound(*levels::tier_schedule(game, 4));
    expect_sound(*levels::tile_schedule(game, 4));
    tiled += levels::has_tiles(game, 4) ? 1 : 0;
  }
  EXPECT_EQ(tiled, 8);
}

TEST(Levels, NeedsLittleMoreThanABitPerPosition) {
  const Product game({nim(1023), nim(1023), nim(1023)});
  const double bytes = levels_engine().forecast(game, {}, {.threads = 2}).value().bytes;
  EXPECT_LT(bytes * 8 / static_cast<double>(game.size()), 1.05);
  EXPECT_THROW(std::ignore = label_by_levels(game, {.memory = 100'000'000}), TooLarge);
}

TEST(Levels, StopsWhenAsked) {
  const Product game({nim(999), nim(999), nim(999)});
  const Resources impatient{.threads = 2, .progress = [](double) { return false; }};
  EXPECT_THROW(std::ignore = label_by_levels(game, impatient), Cancelled);
  EXPECT_THROW(std::ignore = solve_to_values(game, Measure::grundy, EngineId::levels, impatient),
               Cancelled);
}

void expect_naive_values(const Product& game) {
  SCOPED_TRACE(game.notation());
  const Resources resources{.threads = 3};
  const Values grundy = naive_grundy(game);
  const Values remoteness = naive_remoteness(game);
  for (const EngineId engine : {EngineId::reference, EngineId::levels}) {
    EXPECT_EQ(listed(solve_to_values(game, Measure::grundy, engine, resources)), grundy);
    EXPECT_EQ(listed(solve_to_values(game, Measure::remoteness, engine, resources)), remoteness);
  }
}

TEST(Values, FollowTheirDefinitionsOnRandomGames) {
  Random random(11);
  for (int trial = 0; trial < 100; ++trial) expect_naive_values(random_game(random, 600));
}

TEST(Values, SurviveWideningAmongManyThreads) {
  for (const Product& game : games_for_many_threads()) expect_naive_values(game);
}

TEST(Values, ComeWithTheirPPositions) {
  Random random(12);
  for (int trial = 0; trial < 60; ++trial) {
    const Product game = random_game(random, 600);
    const Measure measure = trial % 2 == 0 ? Measure::grundy : Measure::remoteness;
    BitTable table(game.size());
    BitTableConsumer consumer(table);
    solve(game, forecast(game, EngineId::levels, {}, {measure}), {},
          std::array<Consumer*, 1>{&consumer});
    EXPECT_TRUE(std::ranges::equal(table.words(), label_by_definition(game).words()))
        << game.notation();
  }
}

TEST(Values, LieInTheNarrowestCells) {
  const std::vector<std::pair<std::uint64_t, unsigned>> widths{
      {0, 1}, {255, 1}, {256, 2}, {65535, 2}, {65536, 4}};
  for (const auto& [heap, width] : widths) {
    const ValueTable table =
        solve_to_values(Product({subtract(heap, {1})}), Measure::remoteness, EngineId::levels);
    EXPECT_EQ(table.cell_bytes(), width);
    EXPECT_EQ(table.at(PositionId{heap}), heap);
    EXPECT_EQ(largest_of(table.values()), heap);
  }
}

TEST(Values, AreRefusedWhenTheWiderCellsDoNotFit) {
  const Product path({subtract(4'000'000, {1})});
  const Resources small{.threads = 2, .memory = 20'000'000};
  EXPECT_EQ(solve_to_values(path, Measure::grundy, EngineId::levels, small).cell_bytes(), 1);
  EXPECT_THROW(std::ignore = solve_to_values(path, Measure::remoteness, EngineId::levels, small),
               TooLarge);
}

}  // namespace
}  // namespace gamesum::testing
