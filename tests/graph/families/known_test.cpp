// Classical theorems and published values. A value with no source named was computed by a separate
// program.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "graph/model/coordinates.hpp"
#include "graph/notation/notation.hpp"
#include "solver/solve.hpp"
#include "tests/support/games.hpp"

namespace gamesum::testing {
namespace {

using Numbers = std::vector<std::uint64_t>;
using NumberLists = std::set<Numbers>;

NumberLists p_positions_of(const std::string& text, const Play& play = {}) {
  const Product game = parse_game(text, play);
  const BitTable table = solve_to_table(game);
  NumberLists found;
  for_each_set_bit(table.words(), [&](std::uint64_t index) {
    found.insert(ranked_coordinates(game, PositionId{index}));
  });
  return found;
}

NumberLists with_mirror_images(const NumberLists& pairs) {
  NumberLists all = pairs;
  for (const Numbers& pair : pairs) all.insert({pair[1], pair[0]});
  return all;
}

// The Grundy values of single heaps from 0, any pass unused.
Numbers heap_values_of(const std::string& text, std::uint64_t largest, const Play& play = {}) {
  const Product game = parse_game(text, play);
  const ValueTable values = solve_to_values(game, Measure::grundy);
  Numbers all;
  for (std::uint64_t heap = 0; heap <= largest; ++heap) {
    std::vector words{std::to_string(heap)};
    if (game.has_pass()) words.emplace_back("1");
    all.push_back(values.at(find_position(game, words)));
  }
  return all;
}

std::uint64_t start_value_of(const std::string& text) {
  const Product game = parse_game(text);
  return solve_to_values(game, Measure::grundy).at(game.start());
}

bool misere_grundys_game_is_p(int heap) {
  const Product game = parse_game("grundys_game(" + std::to_string(heap) + ")", {.misere = true});
  return solve_to_table(game).is_p(game.start());
}

void expect_p_exactly_where(const Product& game, FunctionRef<bool(const Numbers&)> is_p) {
  const BitTable table = solve_to_table(game);
  for (std::uint64_t index = 0; index < game.size(); ++index) {
    const PositionId position{index};
    ASSERT_EQ(table.is_p(position), is_p(ranked_coordinates(game, position)))
        << game.notation() << " at " << position_text(game, position);
  }
}

TEST(Theorems, TakingOneToFourIsLostAtMultiplesOfFive) {
  const NumberLists lost{{0}, {5}};
  EXPECT_EQ(p_positions_of("subtract(8,{1..4})"), lost);
  const Product file = parse_game("examples/take_1_to_4.txt", {}, {}, GAMESUM_SOURCE_DIR);
  const BitTable table = solve_to_table(file);
  for (int tokens = 0; tokens <= 8; ++tokens) {
    EXPECT_EQ(table.is_p(find_position(file, std::vector{std::to_string(tokens)})),
              tokens % 5 == 0);
  }
}

TEST(Theorems, BoutonsRuleAndItsMisereForm) {
  for (const bool misere : {false, true}) {
    expect_p_exactly_where(parse_game("nim(5)+nim(64)+nim(1)+nim(70)", {.misere = misere}),
                           [&](const Numbers& x) {
                             const bool reversed = misere && std::ranges::max(x) <= 1;
                             return (x[0] ^ x[1] ^ x[2] ^ x[3]) == (reversed ? 1 : 0);
                           });
  }
}

// By rank.
Numbers grundy_values_by_mex(const Component& component) {
  Numbers values(component.size());
  for (Vertex from = 0; from < component.size(); ++from) {
    std::set<std::uint64_t> reached;
    component.for_each_successor(from,
                                 [&](Vertex to) { reached.insert(values[component.rank(to)]); });
    while (reached.contains(values[component.rank(from)])) ++values[component.rank(from)];
  }
  return values;
}

TEST(Theorems, ASumIsPWhereItsGrundyValuesXorToZero) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    Random random(seed);
    const Product game({random_digraph(random, 65, 4), parse_game("kayles(6)").terms()[0],
                        parse_game("subtract(20,squares)").terms()[0]});
    std::vector<Numbers> values;
    for (const Term& term : game.terms()) values.push_back(grundy_values_by_mex(*term.component));
    expect_p_exactly_where(game, [&](const Numbers& x) {
      return (values[0][x[0]] ^ values[1][x[1]] ^ values[2][x[2]]) == 0;
    });
  }
}

// Moore (1910): P where every binary column sums to a multiple of 3.
TEST(Theorems, MooresNim) {
  const Product game = parse_game("4*nim(3)", {.compound = Compound::moore, .k = 2});
  expect_p_exactly_where(game, [](const Numbers& x) {
    return (x[0] % 2 + x[1] % 2 + x[2] % 2 + x[3] % 2) % 3 == 0 &&
           (x[0] / 2 + x[1] / 2 + x[2] / 2 + x[3] / 2) % 3 == 0;
  });
}

// The rules are those of Low and Chan, Integers 15 (2015).
TEST(Known, TwoHeapsOfNimWithAPass) {
  expect_p_exactly_where(
      parse_game("2*nim(12)", {.pass = Pass::unless_sink}), [](const Numbers& x) {
        const auto [low, high] = std::minmax(x[0], x[1]);
        return x[2] == 0 ? low == high : high == 0 || (low % 2 == 1 && high == low + 1);
      });
}

// OEIS A030193.
TEST(Known, SubtractASquare) {
  Numbers lost;
  for (const Numbers& heap : p_positions_of("subtract(340,squares)")) lost.push_back(heap[0]);
  EXPECT_EQ(lost,
            (Numbers{0,   2,   5,   7,   10,  12,  15,  17,  20,  22,  34,  39,  44,  52,  57,
                     62,  65,  67,  72,  85,  95,  109, 119, 124, 127, 130, 132, 137, 142, 147,
                     150, 170, 177, 180, 182, 187, 192, 197, 204, 210, 215, 238, 243, 249, 255,
                     257, 260, 262, 267, 272, 275, 312, 317, 322, 327, 332, 335, 340}));
}

// OEIS A236305.
TEST(Known, PPositionsOfThreeNimHeaps) { EXPECT_EQ(p_positions_of("3*nim(46)").size(), 1699U); }

// OEIS A001950 has the larger of each pair.
TEST(Known, WythoffPairs) {
  EXPECT_EQ(p_positions_of("wythoff(60,60)"),
            with_mirror_images({{0, 0},   {1, 2},   {3, 5},   {4, 7},   {6, 10},  {8, 13},
                                {9, 15},  {11, 18}, {12, 20}, {14, 23}, {16, 26}, {17, 28},
                                {19, 31}, {21, 34}, {22, 36}, {24, 39}, {25, 41}, {27, 44},
                                {29, 47}, {30, 49}, {32, 52}, {33, 54}, {35, 57}, {37, 60}}));
}

// The rules are those of Larsson and Wästlund, arXiv:1207.0765.
TEST(Known, MaharajaNim) {
  EXPECT_EQ(p_positions_of("vectors(box=[40,40], moves={[1,2],[2,1]}, rays={[1,0],[0,1],[1,1]})"),
            with_mirror_images({{0, 0},
                                {1, 3},
                                {2, 6},
                                {4, 5},
                                {7, 10},
                                {8, 13},
                                {9, 16},
                                {11, 19},
                                {12, 18},
                                {14, 23},
                                {15, 26},
                                {17, 29},
                                {20, 30},
                                {21, 34},
                                {22, 37},
                                {24, 40},
                                {25, 39}}));
}

// Ekhad and Zeilberger (2018) tabulate the openings up to 14 by 14.
TEST(Known, ChompEightByTenHasTwoOpenings) {
  const Product game = parse_game("chomp(8,10)");
  const BitTable table = solve_to_table(game);
  NumberLists openings;
  game.any_successor(game.start(), [&](PositionId to) {
    if (table.is_p(to)) openings.insert(ranked_coordinates(game, to));
    return false;
  });
  EXPECT_EQ(openings, (NumberLists{{10, 10, 10, 8, 8, 8, 8, 8}, {10, 10, 10, 10, 5, 5, 5, 5}}));
}

TEST(Known, SquareChomp) {
  EXPECT_EQ(parse_game("chomp(10,10)").size(), 184'755U);
  EXPECT_EQ(p_positions_of("chomp(10,10)").size(), 2612U);
  EXPECT_EQ(start_value_of("chomp(7,7)"), 20U);
}

TEST(Known, MisereGrundysGameBreaksItsPatternAt48) {
  for (int heap = 1; heap <= 45; heap += heap < 30 ? 1 : 15) {
    EXPECT_EQ(misere_grundys_game_is_p(heap), heap % 3 == 0) << heap;
  }
  EXPECT_FALSE(misere_grundys_game_is_p(48));
}

// OEIS A002188.
const Numbers grundys_game_values{0, 0, 0, 1, 0, 2, 1, 0, 2, 1, 0, 2, 1, 3, 2, 1, 3,
                                  2, 4, 3, 0, 4, 3, 0, 4, 3, 0, 4, 1, 2, 3, 1, 2, 4,
                                  1, 2, 4, 1, 2, 4, 1, 5, 4, 1, 5, 4, 1, 5, 4, 1, 0,
                                  2, 1, 0, 2, 1, 5, 2, 1, 3, 2, 1, 3, 2, 4, 3, 2, 4};

void expect_grundys_game_values(std::size_t first, std::size_t end) {
  for (std::size_t heap = first; heap < end; ++heap) {
    EXPECT_EQ(start_value_of("grundys_game(" + std::to_string(heap) + ")"),
              grundys_game_values[heap]);
  }
}

TEST(Known, GrundysGameValues) { expect_grundys_game_values(0, 30); }
TEST(SlowKnown, GrundysGameValues) { expect_grundys_game_values(30, grundys_game_values.size()); }

// Both are in GameHeapTest.scala of Aaron Siegel's CGSuite.
TEST(Known, ValuesOfAllButAndOfMisereKayles) {
  EXPECT_EQ(heap_values_of("allbut(20,{2,3,7})", 20),
            (Numbers{0, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7, 8, 9, 8, 9, 10}));
  EXPECT_EQ(heap_values_of("kayles(20)", 20, {.misere = true}),
            (Numbers{1, 0, 2, 3, 0, 1, 3, 2, 1, 0, 2, 4, 0, 1, 2, 5, 1, 6, 3, 2, 0}));
}

// The game is the case n = 3 of Larsson, Manabe and Miyadera, arXiv:2605.14321.
TEST(Known, ValuesOfASubtractionGameWithAPass) {
  EXPECT_EQ(heap_values_of("subtract(15,{2,12,14})", 15, {.pass = Pass::nonzero}),
            (Numbers{0, 1, 2, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 3, 4, 2}));
  EXPECT_EQ(heap_values_of("subtract(15,{2,12,14})", 3, {.pass = Pass::unless_sink}),
            (Numbers{0, 0, 2, 2}));
}

}  // namespace
}  // namespace gamesum::testing
