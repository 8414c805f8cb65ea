#include <fmt/format.h>
#include <gtest/gtest.h>

#include "base/dispatch.hpp"
#include "tests/solver/layered.hpp"

namespace gamesum::testing {
namespace {

void expect_grades_agree(const Product& game, Measure measure, unsigned chances = 1000) {
  expect_as_defined(game, forecast(game, EngineId::splitting, {}, {measure}), chances);
}

TEST(SplittingEngine, AgreesWithTheReferenceOnEachFamily) {
  for (const char* family : {"kayles", "dawson", "lasker", "grundys_game"}) {
    for (const char* arguments : {"5", "6", "7,all=true", "16", "13,all=true"}) {
      for (const Measure measure : all_measures) {
        for (const bool misere : {false, true}) {
          const std::string text = fmt::format("{}({})", family, arguments);
          expect_grades_agree(parse_game(text, {.misere = misere}), measure);
        }
      }
    }
  }
}

TEST(SplittingEngine, AgreesOnRandomCodesBesideSmallTermsAndAfterPauses) {
  Random random(14);
  for (unsigned trial = 0; trial < 150; ++trial) {
    std::string code = pick(random, 0, 3) == 0 ? "4." : "0.";
    for (std::uint64_t digits = pick(random, 1, 4); digits > 0; --digits) {
      code += std::to_string(pick(random, digits == 1 ? 4 : 0, 7));
    }
    const std::string text =
        fmt::format("octal({},{}{})", code, pick(random, 6, 15), trial % 4 == 0 ? ",all=true" : "");
    expect_grades_agree(among_small_terms(random, text), all_measures[trial % 3], 1 + trial % 7);
  }
}

// Grades of over 2,048 members have no masks, and threads share those of over 16,384.
TEST(SplittingEngine, AgreesWhereGradesAreLargeOnEveryTarget) {
  const Product game = parse_game("grundys_game(52)", {.misere = true});
  const BitTable defined = label_by_definition(game);
  for (const std::int64_t target : usable_vector_targets()) {
    use_vector_target(target);
    EXPECT_TRUE(
        std::ranges::equal(solve_to_table(game, EngineId::splitting).words(), defined.words()));
  }
}

TEST(SplittingEngine, AgreesWhereATableHasSeveralSlabs) {
  expect_grades_agree(parse_game("kayles(38)", {.pass = Pass::unless_sink}), Measure::grundy, 20);
  expect_grades_agree(parse_game("dawson(30)+subtract(64,{1,3})"), Measure::remoteness, 20);
}

TEST(SplittingEngine, StopsAtTheMemoryBoundAndWhenAsked) {
  const Product game = parse_game("kayles(70)");
  const Forecast plan = forecast(game, EngineId::splitting, {});
  EXPECT_THROW(solve(game, plan, {.memory = 500'000}, {}), TooLarge);
  EXPECT_THROW(solve(game, plan, {.progress = [](double share) { return share == 0; }}, {}),
               Cancelled);
}

TEST(SlowSplittingEngine, AgreesWithTheReferenceOnLargeGames) {
  for (const char* text : {"kayles(56)", "lasker(40)", "dawson(70)", "octal(0.000064,90)"}) {
    for (const Measure measure : all_measures) {
      expect_grades_agree(parse_game(text, {.misere = true}), measure, 50);
    }
  }
}

}  // namespace
}  // namespace gamesum::testing
