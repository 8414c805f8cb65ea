#include "graph/numbering/numbering.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "gamesum/error.hpp"
#include "graph/model/coordinates.hpp"
#include "tests/support/games.hpp"

namespace gamesum::testing {
namespace {

std::vector<Level> longest_plays(const Product& game) {
  std::vector<Level> levels(game.size());
  for (std::uint64_t from = 0; from < game.size(); ++from) {
    game.any_successor(PositionId{from}, [&](PositionId to) {
      levels[from] = std::max(levels[from], levels[index_of(to)] + 1);
      return false;
    });
  }
  return levels;
}

std::vector<std::pair<PositionId, Level>> numbered_level_by_level(
    const Product& game, const std::vector<Level>& levels) {
  std::vector<std::pair<PositionId, Level>> order;
  for (Level level = std::ranges::max(levels) + 1; level-- > 0;) {
    for (std::uint64_t key = 0; key < game.size(); ++key) {
      const PositionId position = position_at_key(game, key);
      if (levels[index_of(position)] == level) order.emplace_back(position, level);
    }
  }
  return order;
}

void expect_numbering_by_definition(const Product& game, std::uint64_t memory) {
  const std::vector<Level> expected = longest_plays(game);
  std::vector<std::uint64_t> expected_sizes(std::ranges::max(expected) + 1);
  for (const Level level : expected) ++expected_sizes[level];

  const LevelMap levels(game);
  for (std::uint64_t index = 0; index < game.size(); ++index) {
    ASSERT_EQ(levels.of(PositionId{index}), expected[index]) << index;
  }
  EXPECT_EQ(level_count(game).value_or(levels.count()), expected_sizes.size());
  const LevelSizes sizes(levels);
  ASSERT_EQ(sizes.all(), expected_sizes);
  EXPECT_EQ(sizes.widest(), std::ranges::max_element(expected_sizes) - expected_sizes.begin());

  std::vector<std::pair<PositionId, Level>> order;
  for_each_by_number(levels, sizes, {.memory = memory}, [&](PositionId position, Level level) {
    order.emplace_back(position, level);
  });
  EXPECT_TRUE(order == numbered_level_by_level(game, expected));
}

TEST(Numbering, AgreesWithTheDefinitionUnderEveryRuleOfPlay) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<Term> terms = random_sum(random, seed % 20 == 0 ? 2000 : 300);
    expect_numbering_by_definition(Product(terms, random_play(random, terms)), 1'000'000);
  }
}

TEST(Numbering, NeedsLittleMemoryWhenALevelIsWiderThanItsWindow) {
  expect_numbering_by_definition(Product(std::vector(13, nim(1)), {.pass = Pass::nonzero}), 33'000);
}

TEST(Numbering, CountsTheLevelsOfLongHeapsWithoutEnumerating) {
  const Product game({nim(999'999), nim(999'999), subtract(999'999, {100'000})});
  const std::vector<std::uint64_t> sizes = LevelSizes(LevelMap(game)).all();
  EXPECT_EQ(sizes.size(), 999'999 + 999'999 + 9 + 1);
  EXPECT_EQ(sizes[1], 300'000);
  EXPECT_EQ(std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0}), game.size());
}

TEST(Numbering, AgreesWithTheDefinitionWhereOneHeapIsLongerThanTheRest) {
  for (const Pass pass : {Pass::none, Pass::unless_sink, Pass::nonzero}) {
    for (std::uint64_t heap = 0; heap < 40; ++heap) {
      const Term longest = subtract(heap, {3, 5});
      expect_numbering_by_definition(Product({longest}, {.pass = pass}), 1'000'000);
      expect_numbering_by_definition(Product({nim(2), longest, subtract(4, {2})}, {.pass = pass}),
                                     1'000'000);
    }
  }
}

TEST(Numbering, CountsTheLevelsOfLongHeapsThatMoveTogether) {
  const std::vector heaps(3, nim(99'999));
  const Product conjunctive(heaps, {.compound = Compound::conjunctive});
  const Product continued(heaps, {.compound = Compound::continued});
  EXPECT_EQ(LevelSizes(LevelMap(conjunctive))[99'998], 7);
  EXPECT_EQ(LevelSizes(LevelMap(continued))[1], 7);
}

TEST(Numbering, RefusesMoreLevelsThanFit) {
  const Product game({nim(1'000'000'000), nim(1'000'000'000)});
  EXPECT_THROW(std::ignore = LevelSizes(LevelMap(game), {.memory = 1'000'000'000}), TooLarge);
}

}  // namespace
}  // namespace gamesum::testing
