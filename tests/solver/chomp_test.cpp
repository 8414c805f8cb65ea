#include "solver/chomp/chomp.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>

#include "graph/model/coordinates.hpp"
#include "graph/notation/notation.hpp"
#include "solver/chomp/sweep.hpp"
#include "tests/solver/layered.hpp"

namespace gamesum::testing {
namespace {

BitTable label_lone_chomp(const Product& game, const Resources& resources = {}) {
  return solve_to_table(game, EngineId::chomp, resources);
}

bool is_lone_chomp(const Product& game) {
  return lone_chomp_engine().forecast(game, {}, {}).has_value();
}

void expect_sieve_agrees(int rows, int columns) {
  const std::string text = "chomp(" + std::to_string(rows) + "," + std::to_string(columns) + ")";
  for (const bool misere : {false, true}) {
    const Product game = parse_game(text, {.misere = misere});
    const BitTable sieved = label_lone_chomp(game);
    const BitTable defined = label_by_definition(game);
    EXPECT_TRUE(std::ranges::equal(sieved.words(), defined.words())) << text << ' ' << misere;
  }
}

std::uint64_t sieved_p_positions(const std::string& text) {
  const BitTable table = label_lone_chomp(parse_game(text));
  std::uint64_t count = 0;
  for (const Word word : table.words()) count += std::popcount(word);
  return count;
}

TEST(ChompSieve, AgreesWithTheReferenceOnAllSmallBars) {
  for (int rows = 1; rows <= 9; ++rows) {
    for (int columns = 1; columns <= 9; ++columns) expect_sieve_agrees(rows, columns);
  }
}

TEST(ChompSieve, AgreesWithTheReferenceWhereRowsCrossWords) {
  for (const auto& [few, many] : {std::pair{1, 63},
                                  {1, 64},
                                  {1, 513},
                                  {2, 62},
                                  {2, 63},
                                  {2, 64},
                                  {2, 65},
                                  {2, 200},
                                  {3, 63},
                                  {3, 65},
                                  {4, 30}}) {
    expect_sieve_agrees(few, many);
    expect_sieve_agrees(many, few);
  }
}

TEST(ChompSieve, AgreesInAnyTilesBesideSmallTermsAndAfterPauses) {
  Random random(14);
  for (unsigned trial = 0; trial < 150; ++trial) {
    const std::uint64_t few = pick(random, 1, 6);
    const std::uint64_t many = pick(random, 6, std::array{130, 66, 18, 9, 7, 6}[few - 1]);
    const bool is_tall = trial % 3 == 0;
    const Product game = among_small_terms(
        random, fmt::format("chomp({},{})", is_tall ? many : few, is_tall ? few : many));
    Forecast plan = forecast(game, EngineId::chomp, {}, {all_measures[pick(random, 0, 3) % 3]});
    plan.slope = chomp::Cut{pick(random, 0, few - 1), pick(random, 1, 9)}.slope();
    expect_as_defined(game, plan, 1 + trial % 9);
  }
}

TEST(ChompSieve, AgreesWhereATableHasSeveralSlabs) {
  const Product game = parse_game("subtract(64,{1,3})+chomp(6,12)");
  expect_as_defined(game, forecast(game, EngineId::chomp, {}), 5);
  for (const char* text : {"chomp(10,9)", "chomp(2,80)+nim(19)"}) {
    const Product smaller = parse_game(text, {.misere = true});
    for (const Measure measure : {Measure::grundy, Measure::remoteness}) {
      expect_as_defined(smaller, forecast(smaller, EngineId::chomp, {}, {measure}), 5);
    }
  }
}

// With two rows, a board is P where the second is one shorter than the first.
TEST(ChompSieve, DeliversALongBarInSeveralBatches) {
  const Product game = parse_game("chomp(2,25000)");
  std::uint64_t length = 0;
  for_each_set_bit(label_lone_chomp(game).words(), [&](std::uint64_t index) {
    ++length;
    ASSERT_EQ(ranked_coordinates(game, PositionId{index}), (std::vector{length, length - 1}));
  });
  EXPECT_EQ(length, 25'000U);
}

TEST(ChompSieve, StandsInForTheSlicedEngineOnlyWithChompAlone) {
  EXPECT_TRUE(is_lone_chomp(parse_game("chomp(2,3)", {.compound = Compound::selective})));
  EXPECT_FALSE(is_lone_chomp(parse_game("chomp(2,3)", {.compound = Compound::exact, .k = 2})));
  EXPECT_FALSE(is_lone_chomp(parse_game("chomp(2,3)", {.pass = Pass::unless_sink})));
  EXPECT_FALSE(is_lone_chomp(parse_game("2*chomp(2,3)")));
  EXPECT_FALSE(is_lone_chomp(parse_game("nim(3)")));
}

TEST(ChompSieve, StopsAtTheMemoryBoundAndWhenAsked) {
  const Product game = parse_game("chomp(12,12)");
  EXPECT_THROW((void)label_lone_chomp(game, {.memory = 100'000}), TooLarge);
  const Resources impatient{.progress = [](double share) { return share == 0; }};
  EXPECT_THROW((void)label_lone_chomp(game, impatient), Cancelled);
}

TEST(SlowChompSieve, CountsTheSameEitherWayUp) {
  EXPECT_EQ(sieved_p_positions("chomp(4,500)"), 4'316'097U);
  EXPECT_EQ(sieved_p_positions("chomp(500,4)"), 4'316'097U);
}

TEST(SlowChompSieve, AgreesWithTheReferenceOnLargeBars) {
  expect_sieve_agrees(13, 13);
  expect_sieve_agrees(4, 130);
}

}  // namespace
}  // namespace gamesum::testing
