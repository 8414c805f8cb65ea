#include "lab/check/check.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>

#include "graph/model/coordinates.hpp"
#include "graph/notation/notation.hpp"
#include "lab/expression/batch.hpp"
#include "lab/verify/claimed.hpp"
#include "lab/verify/verify.hpp"
#include "solver/reference/reference.hpp"
#include "solver/solve.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

// Any order of the axes and any cuts that a layout allows.
Layout shuffled_layout(const Product& game, Random& random) {
  std::vector<LayoutAxis> axes;
  for (const Axis& axis : game.axes())
    axes.push_back({axes.size(), axis.size, axis.stride, axis.size});
  for (std::size_t a = 1; a < axes.size(); ++a) std::swap(axes[a], axes[pick(random, 0, a)]);
  const std::size_t row_axes = pick(random, 1, axes.size());
  for (std::size_t a = 0; a <= axes.size() - row_axes; ++a) {
    axes[a].extent = pick(random, ceil_div(axes[a].size, 3), axes[a].size);
  }
  return {axes, row_axes};
}

// What a plain loop over the positions finds.
Findings naive_findings(const Product& game, FunctionRef<bool(PositionId)> is_checked,
                        FunctionRef<bool(PositionId)> fails) {
  const auto order = [&](PositionId position) {
    const std::vector<std::uint64_t> all = ranked_coordinates(game, position);
    return std::pair{std::accumulate(all.begin(), all.end(), std::uint64_t{0}), all};
  };
  Findings findings;
  for (std::uint64_t index = 0; index < game.size(); ++index) {
    const PositionId position{index};
    if (!is_checked(position)) continue;
    ++findings.checked;
    if (!fails(position)) continue;
    ++findings.failures;
    if (!findings.first || order(position) < order(*findings.first)) findings.first = position;
  }
  return findings;
}

void expect_same_findings(const Findings& found, const Findings& expected) {
  EXPECT_EQ(found.checked, expected.checked);
  EXPECT_EQ(found.failures, expected.failures);
  EXPECT_EQ(found.first, expected.first);
}

TEST(Check, AgreesWithAPlainLoopInAnyLayout) {
  Random random(11);
  for (int trial = 0; trial < 150; ++trial) {
    std::vector<Term> terms = random_sum(random, 600);
    terms.insert(terms.begin(), nim(pick(random, 1, 9)));
    const Product game(terms, random_play(random, terms));
    SCOPED_TRACE(game.notation());
    const BitTable table = solve_to_table(game);
    const Layout layout = shuffled_layout(game, random);
    const auto deliver = [&](Consumer& consumer) {
      table.deliver(layout, {}, std::array{&consumer});
    };
    const auto heap = [&](PositionId position) { return game.vertex(position, 0); };
    const Conjecture conjecture{Expression("6 // x1 % 2", game), Expression("x1 % 3", game)};
    const auto is_checked = [&](PositionId position) { return heap(position) % 3 != 0; };

    const Findings findings = check_outcomes(game, conjecture, deliver);
    expect_same_findings(findings, naive_findings(game, is_checked, [&](PositionId position) {
                           return table.is_p(position) != (6 / heap(position) % 2 == 1);
                         }));
    const Verdict verdict = early_verdict(game, layout, game.start(), deliver);
    EXPECT_EQ(verdict.outcome == Outcome::p, table.is_p(game.start()));

    const ValueTable values = solve_to_values(game, Measure::grundy);
    expect_same_findings(check_values(game, conjecture, values),
                         naive_findings(game, is_checked, [&](PositionId position) {
                           return values.at(position) != 6 / heap(position) % 2;
                         }));
  }
}

TEST(Check, SweepsEachPositionOnceWithItsCoordinates) {
  Random random(12);
  for (int trial = 0; trial < 100; ++trial) {
    std::vector<Term> terms = random_sum(random, 2000);
    if (trial % 4 == 0) terms.push_back(parse_game("chomp(2,2)").terms()[0]);
    const Product game(terms, {.pass = trial % 3 == 0 ? Pass::unless_sink : Pass::none});
    const Layout layout = shuffled_layout(game, random);
    const std::vector<Word> blank(layout.slab_words());
    std::vector<int> visits(game.size());
    expression::Batch batch(game);
    for (std::uint64_t slab = 0; slab < layout.slab_count(); ++slab) {
      batch.sweep({layout, slab, blank}, [&](const expression::LaneSet&) {
        for (std::size_t lane = 0; lane < batch.size(); ++lane) {
          ++visits.at(index_of(batch.position(lane)));
          std::vector<std::uint64_t> held;
          while (held.size() < batch.coordinate_count()) {
            held.push_back(batch.coordinate(held.size())[lane]);
          }
          ASSERT_EQ(held, ranked_coordinates(game, batch.position(lane))) << game.notation();
        }
      });
    }
    EXPECT_EQ(std::ranges::count(visits, 1), std::ssize(visits)) << game.notation();
  }
}

TEST(Check, ReportsTheSameFaultWhicheverSlabComesFirst) {
  const Product game({nim(9), nim(9)});
  const Layout layout({{0, 10, 10, 1}, {1, 10, 1, 10}}, 1);
  const std::vector<Word> blank(layout.slab_words());
  try {
    std::ignore = check_outcomes(game, {Expression("x1 > 2 and 1 // (x1 - x2)", game)},
                                 [&](Consumer& consumer) { consumer.take({layout, 8, blank}); });
    FAIL();
  } catch (const BadInput& error) {
    EXPECT_PRED2(contains, error.what(), "division by zero at position (3, 3)");
  }
}

void flip(BitTable& table, std::uint64_t index) {
  table.words()[index / word_bits] ^= Word{1} << index % word_bits;
}

TEST(Verify, AcceptsTheTrueTableAndCatchesEveryFlippedBit) {
  Random random(13);
  const Resources serial{.threads = 1};
  for (int trial = 0; trial < 120; ++trial) {
    const std::vector<Term> terms = random_sum(random, 140);
    const Product game(terms, random_play(random, terms));
    SCOPED_TRACE(game.notation() + ", trial " + std::to_string(trial));
    BitTable table = label_by_definition(game, {});
    ASSERT_EQ(findings_of(game, find_violations(game, table), {}).failures, 0U);
    for (std::uint64_t index = 0; index < game.size(); ++index) {
      flip(table, index);
      ASSERT_TRUE(find_violations(game, table, serial).is_p(PositionId{index})) << index;
      flip(table, index);
    }
  }
}

void expect_the_definitions_violations(const Product& game, Random& random) {
  BitTable table = solve_to_table(game);
  for (int flips = 0; flips < 20; ++flips) flip(table, pick(random, 0, game.size() - 1));
  const auto breaks_rule = [&](PositionId position) {
    const bool wins = game.any_successor(position, [&](PositionId to) { return table.is_p(to); }) ||
                      (game.play().misere && game.is_sink(position));
    return wins == table.is_p(position);
  };
  expect_same_findings(findings_of(game, find_violations(game, table), {}),
                       naive_findings(game, [](PositionId) { return true; }, breaks_rule));
}

TEST(Verify, FindsExactlyThePositionsThatBreakTheRule) {
  Random random(14);
  for (int trial = 0; trial < 200; ++trial) {
    const std::vector<Term> terms = random_sum(random, 3000);
    const Product game(terms, random_play(random, terms));
    SCOPED_TRACE(game.notation() + ", trial " + std::to_string(trial));
    expect_the_definitions_violations(game, random);
  }
  // Large enough to be shared between threads.
  for (const char* text : {"3*subtract(82,{1,4})", "kayles(9)+subtract(3000,{2,7})+nim(2)"}) {
    expect_the_definitions_violations(parse_game(text), random);
  }
}

std::string claimed_in(const std::string& text, const char* notation = "wythoff(5,5)") {
  const Product game = parse_game(notation);
  std::istringstream stream(text);
  TextFile file(stream, "claim.csv");
  try {
    const ClaimedTable claimed = read_claimed(game, file);
    std::string all;
    for_each_set_bit(claimed.table.words(),
                     [&](std::uint64_t index) { all += position_text(game, PositionId{index}); });
    return all;
  } catch (const BadInput& error) {
    return error.what();
  }
}

TEST(Claimed, ReadsAListHoweverItIsSaved) {
  for (const char* text :
       {"x1,x2\n0,0\n3,5\n", "3,5\n0,0\n3,5", "\xEF\xBB\xBFX1;X2\r\n0;0\r\n\r\n3;5\r\n",
        "Wythoff pairs\n\nleft\tright\n0\t0\n3\t5\n", "x2,x1\n0,0\n5,3\n", "# mine\n0 0\n3.0 5.0\n",
        "\"\",\"x1\",\"x2\"\n\"1\",0,0\n\"2\",3,5\n", "x1,x2,outcome\n0,0,P\n0,1,N\n3,5,p\n",
        "x1,x2,grundy\n0,0,0\n0,1,1\n3,5,0\n", "x1,x2\n0,0\nx1,x2\n3,5\n"}) {
    EXPECT_EQ(claimed_in(text), "(0, 0)(3, 5)") << text;
  }
  for (const char* text : {"(0, 0)\n(3, 5)\n", "(0; 0)\n(3; 5)", "Pairs (mine)\n[0,0],\n[3,5]",
                           "x1,x2\n\"(0, 0)\"\n(3,5)"}) {
    EXPECT_EQ(claimed_in(text), "(0, 0)(3, 5)") << text;
  }
  EXPECT_EQ(claimed_in("(0)\n(2 2)\n", "kayles(5)"), "(0)(2 2)");
  EXPECT_PRED2(contains, claimed_in("(0, 0)\n(3, 6)\n"), "claim.csv:2: '3,6'");
  EXPECT_EQ(claimed_in("3.000000e+00 5.000000e+00\n0E+00 0.0000\n"), "(0, 0)(3, 5)");
  EXPECT_EQ(claimed_in("x1\n0\n2 2\n", "kayles(5)"), "(0)(2 2)");
}

TEST(Claimed, NamesTheLineOfWhatItCannotRead) {
  EXPECT_PRED2(contains, claimed_in("x1,x2\n0,0\n3,6\n"), "claim.csv:3: '3,6'");
  EXPECT_PRED2(contains, claimed_in("O,0\n3,5\n"), "claim.csv:1");
  EXPECT_PRED2(contains, claimed_in("0,0\n3\n"), "claim.csv:2: expected 2 fields");
  EXPECT_PRED2(contains, claimed_in("0,0\ntotal,one\n"), "claim.csv:2");
  EXPECT_PRED2(contains, claimed_in("x1,x2,x3\n0,0,0\n"), "has 2 coordinates");
  EXPECT_PRED2(contains, claimed_in("x1,x2,outcome\n0,0,W\n"), "neither P nor N");
  EXPECT_PRED2(contains, claimed_in("x1,x2,remoteness\n0,0,0\n"), "remoteness");
  EXPECT_PRED2(contains, claimed_in("3.000,5\n"), "'3.000,5'");
  EXPECT_PRED2(contains, claimed_in("3.5,5\n"), "'3.5,5'");
  EXPECT_PRED2(contains, claimed_in(""), "empty");
}

}  // namespace
}  // namespace gamesum::testing
