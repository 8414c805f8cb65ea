// Checks for the engines that label one large term beside small ones.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <string>

#include "graph/notation/notation.hpp"
#include "solver/reference/reference.hpp"
#include "solver/solve.hpp"
#include "tests/support/games.hpp"

namespace gamesum::testing {

inline constexpr std::array all_measures{Measure::outcome, Measure::grundy, Measure::remoteness};

// The term anywhere among up to two small ones, perhaps misère or with a pass.
inline Product among_small_terms(Random& random, const std::string& large) {
  constexpr std::array others{"chomp(2,2)", "kayles(4)", "octal(0.04,5)"};
  std::vector<Term> terms;
  for (std::uint64_t count = pick(random, 0, 2); count > 0; --count) {
    const std::uint64_t other = pick(random, 0, 11);
    terms.push_back(other < others.size() ? parse_game(others[other]).terms()[0]
                                          : random_term(random, pick(random, 1, 4)));
  }
  const auto place = static_cast<std::ptrdiff_t>(pick(random, 0, terms.size()));
  terms.insert(terms.begin() + place, parse_game(large).terms()[0]);
  const bool misere = pick(random, 0, 1) == 0;
  return Product(terms, {misere, pick(random, 0, 2) == 0 ? Pass::unless_sink : Pass::none});
}

// At every so many chances the sweep pauses, and a new one carries on from its halos.
inline void sweep_in_relay(const Product& game, const Forecast& plan, Consumers consumers,
                           unsigned chances) {
  const Resources resources;
  auto sweep = plan.engine->sweep(game, plan, resources, {plan.slope});
  while (true) {
    unsigned passed = 0;
    resources.run([&] { sweep->run_while(consumers, [&] { return ++passed < chances; }); });
    if (sweep->done()) return;
    auto next = plan.engine->sweep(game, plan, resources, {sweep->slope(), sweep->next_step()});
    sweep->for_each_halo([&](const Halo& halo) {
      const std::span<Word> room = next->adopt(halo.slab, halo.region);
      ASSERT_EQ(room.size(), halo.words.size());
      std::ranges::copy(halo.words, room.begin());
    });
    sweep = std::move(next);
  }
}

inline void expect_as_defined(const Product& game, const Forecast& plan, unsigned chances = 1000) {
  SCOPED_TRACE(game.notation() + (game.play().misere ? " misere " : " ") +
               (game.has_pass() ? "pass " : "") + std::string(name_of(plan.measure)) + " slope " +
               std::to_string(plan.slope));
  BitTable outcomes(game.size());
  ValueTable values(game.size());
  BitTableConsumer of_outcomes(outcomes);
  ValueTableConsumer of_values(values, {});
  std::vector<Consumer*> consumers{&of_outcomes};
  if (plan.measure != Measure::outcome) consumers.push_back(&of_values);
  sweep_in_relay(game, plan, consumers, chances);
  EXPECT_TRUE(std::ranges::equal(outcomes.words(), label_by_definition(game).words()));
  if (plan.measure == Measure::outcome) return;
  const ValueTable defined = values_by_definition(game, plan.measure);
  for (std::uint64_t index = 0; index < game.size(); ++index) {
    ASSERT_EQ(values.at(PositionId{index}), defined.at(PositionId{index})) << index;
  }
}

}  // namespace gamesum::testing
