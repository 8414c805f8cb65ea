#include "lab/check/check.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <sstream>

#include "graph/model/coordinates.hpp"
#include "graph/notation/notation.hpp"
#include "lab/expression/batch.hpp"
#include "lab/verify/claimed.hpp"
#include "lab/verify/verify.hpp"
#include "solver/results/recut.hpp"
#include "solver/solve.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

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

    const Findings findings = check_conjecture(game, conjecture, Measure::outcome, deliver);
    expect_same_findings(findings, naive_findings(game, is_checked, [&](PositionId position) {
                           return table.is_p(position) != (6 / heap(position) % 2 == 1);
                         }));
    const Verdict verdict = early_verdict(game, layout, game.start(), deliver);
    EXPECT_EQ(verdict.outcome == Outcome::p, table.is_p(game.start()));

    const ValueTable values = solve_to_values(game, Measure::grundy);
    const auto deliver_values = [&](Consumer& consumer) {
      table.deliver(layout, {}, std::array{&consumer}, values.values());
    };
    expect_same_findings(check_conjecture(game, conjecture, Measure::grundy, deliver_values),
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
    std::ignore =
        check_conjecture(game, {Expression("x1 > 2 and 1 // (x1 - x2)", game)}, Measure::outcome,
                         [&](Consumer& consumer) { consumer.take({layout, 8, blank}); });
    FAIL();
  } catch (const BadInput& error) {
    EXPECT_PRED2(contains, error.what(), "division by zero at position (3, 3)");
  }
}

// An outcome is 1 for P.
ValueTable true_labels(const Product& game, Measure measure) {
  if (measure != Measure::outcome) return solve_to_values(game, measure, EngineId::levels);
  const BitTable table = solve_to_table(game);
  ValueTable labels(game.size());
  for_each_set_bit(table.words(),
                   [&](std::uint64_t index) { labels.set(PositionId{index}, 1, {}); });
  return labels;
}

std::uint64_t due_by_definition(const Product& game, Measure measure, const ValueTable& labels,
                                PositionId position) {
  const std::uint64_t misere = game.play().misere ? 1 : 0;
  std::set<std::uint64_t> options;
  game.any_successor(position, [&](PositionId to) {
    options.insert(labels.at(to));
    return false;
  });
  if (measure == Measure::outcome) return options.empty() ? 1 - misere : 1 - *options.rbegin();
  if (options.empty()) return measure == Measure::grundy ? misere : 0;
  if (measure == Measure::remoteness) {
    const auto win = std::ranges::find(options, misere, [](auto option) { return option % 2; });
    return 1 + (win != options.end() ? *win : *options.rbegin());
  }
  std::uint64_t missing = 0;
  while (options.contains(missing)) ++missing;
  return missing;
}

// In any layout, as a stored table or not, and in steps of any size.
Verification verify_somehow(const Product& game, Measure measure, const ValueTable& labels,
                            Random& random) {
  const Layout layout = shuffled_layout(game, random);
  const Layout one_row = in_one_row(layout);
  const BitTable bits = labels.outcomes(Measure::remoteness, true);
  const bool is_stored = pick(random, 0, 1) == 1;
  const auto deliver = [&](Consumer& consumer, double, const ClaimedLabels::Wanted& wanted) {
    for (std::uint64_t slab = layout.slab_count(); slab-- > 0;) {
      if (is_stored && !wanted(slab)) continue;
      cut_out({one_row, 0, bits.words(), labels.values()}, layout, slab,
              [&](const Slab& part) { consumer.take(part); });
    }
  };
  return verify({game, layout, measure, deliver, is_stored}, {},
                std::uint64_t{1} << pick(random, 0, 18));
}

void expect_the_definitions_violations(const Product& game, Measure measure, Random& random) {
  SCOPED_TRACE(game.notation() + ", " + std::string(name_of(measure)));
  ValueTable labels = true_labels(game, measure);
  EXPECT_EQ(verify_somehow(game, measure, labels, random).findings.failures, 0U);
  for (std::uint64_t lies = pick(random, 1, 20); lies > 0; --lies) {
    const PositionId position{pick(random, 0, game.size() - 1)};
    const std::uint64_t change = measure == Measure::outcome ? 1 : 1 << pick(random, 0, 8);
    labels.set(position, labels.at(position) ^ change, {});
  }
  const auto due = [&](PositionId at) { return due_by_definition(game, measure, labels, at); };
  const Verification found = verify_somehow(game, measure, labels, random);
  expect_same_findings(found.findings,
                       naive_findings(
                           game, [](PositionId) { return true; },
                           [&](PositionId at) { return due(at) != labels.at(at); }));
  if (const auto least = found.findings.first) {
    EXPECT_EQ(found.claimed, labels.at(*least));
    EXPECT_EQ(found.due, due(*least));
  }
}

TEST(Verify, FindsExactlyThePositionsThatBreakTheRule) {
  Random random(14);
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const std::vector<Term> terms = random_sum(random, trial % 10 == 0 ? 2000 : 300);
    const Product game(terms, random_play(random, terms));
    expect_the_definitions_violations(game, static_cast<Measure>(trial % 3), random);
  }
  for (const Measure measure : {Measure::outcome, Measure::grundy, Measure::remoteness}) {
    for (const char* text : {"wythoff(65,20)", "nim(300)", "nim(9)+allbut(200,{1,2})+nim(1)",
                             "2*nim(64)", "subtract(700,{1})", "chomp(3,4)+nim(4)"})
      expect_the_definitions_violations(parse_game(text), measure, random);
  }
  // Large enough to be shared between threads.
  for (const char* text : {"3*subtract(62,{1,4})", "kayles(9)+subtract(1000,{2,7})+nim(2)"})
    expect_the_definitions_violations(parse_game(text), Measure::outcome, random);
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
