#include "graph/model/product.hpp"

#include <gtest/gtest.h>

#include <set>

#include "gamesum/error.hpp"
#include "graph/model/coordinates.hpp"
#include "tests/support/games.hpp"

namespace gamesum::testing {
namespace {

TEST(Product, ListsExactlyTheMovesThatItRecognises) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const auto terms = random_sum(random, 60);
    const Product game(terms, random_play(random, terms));
    SCOPED_TRACE(game.notation());
    for (std::uint64_t from = 0; from < game.size(); ++from) {
      std::set<std::uint64_t> listed;
      game.any_successor(PositionId{from}, [&](PositionId to) {
        EXPECT_LT(index_of(to), from);
        listed.insert(index_of(to));
        return false;
      });
      for (std::uint64_t to = 0; to < game.size(); ++to) {
        ASSERT_EQ(game.is_move(PositionId{from}, PositionId{to}), listed.contains(to));
      }
    }
  }
}

TEST(Component, TiersFallAlongArcsAndAreLevelsWhereClaimed) {
  for (unsigned seed = 0; seed < 500; ++seed) {
    Random random(seed);
    const Term term = random_term(random, pick(random, 1, 200));
    const Component& component = *term.component;
    SCOPED_TRACE(term.notation);
    for (Vertex from = 0; from < component.size(); ++from) {
      Level least = 0;
      component.for_each_successor(
          from, [&](Vertex to) { least = std::max(least, component.tier(to) + 1); });
      ASSERT_GE(component.tier(from), least);
      ASSERT_LE(component.tier(from), component.highest_tier());
      ASSERT_TRUE(!component.tiers_are_levels() || component.tier(from) == least);
    }
  }
}

TEST(Product, CatchesAnIndexThatOverflows) {
  EXPECT_EQ(Product(std::vector(63, nim(1))).size(), std::uint64_t{1} << 63);
  EXPECT_THROW(Product(std::vector(64, nim(1))), TooLarge);
  EXPECT_THROW(Product(std::vector(63, nim(1)), {.pass = Pass::nonzero}), TooLarge);
}

TEST(Coordinates, RoundTripAndNameTheWrongOne) {
  const Product game({nim(3), box({{4, 5}, {}, {}})}, {.pass = Pass::unless_sink});
  using Words = std::vector<std::string>;
  EXPECT_EQ(position_text(game, find_position(game, Words{"2", " 3", "4", "0"})), "(2, 3, 4, 0)");
  EXPECT_THROW((void)find_position(game, Words{"2", "4", "4", "0"}), BadInput);
  EXPECT_THROW((void)find_position(game, Words{"2", "3", "4", "2"}), BadInput);
  EXPECT_THROW((void)find_position(game, Words{"2", "3", "4"}), BadInput);
}

}  // namespace
}  // namespace gamesum::testing
