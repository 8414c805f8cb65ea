#include "solver/results/value_count.hpp"

#include <gtest/gtest.h>

#include "base/dispatch.hpp"
#include "solver/results/value_table.hpp"
#include "tests/support/games.hpp"

namespace gamesum::testing {
namespace {

// Runs of equal values, of any length up to `longest_run`, in slabs with padding.
void expect_counts(Random& random, std::uint64_t largest, std::uint64_t longest_run) {
  const Layout layout({{0, 65, 513, 20}, {1, 513, 1, 513}}, 1);
  ValueTable table(65 * 513);
  std::vector<std::uint64_t> expected(largest + 1);
  for (std::uint64_t index = 0, value = largest; index < table.size(); ++index) {
    table.set(PositionId{index}, value, {});
    ++expected[value];
    if (pick(random, 1, longest_run) == 1) value = pick(random, 0, largest);
  }
  ValueCountConsumer count;
  table.outcomes(Measure::grundy, false)
      .deliver(layout, {.threads = 3}, std::array<Consumer*, 1>{&count}, table.values());
  ValueCountConsumer elsewhere;
  elsewhere.absorb(count.findings());
  EXPECT_TRUE(elsewhere.counts() == expected) << "up to " << largest;
}

TEST(ValueCount, CountsValuesOfAnyWidthOnEachTarget) {
  Random random(1);
  for (const std::int64_t target : usable_vector_targets()) {
    use_vector_target(target);
    for (const std::uint64_t largest : {0, 1, 15, 63, 64, 255, 256, 65535, 65536}) {
      for (const std::uint64_t longest_run : {1, 100}) expect_counts(random, largest, longest_run);
    }
  }
}

TEST(ValueCount, IsRefusedIfTheListDoesNotFit) {
  const Layout layout({{0, 1, 1, 1}}, 1);
  std::array<std::uint32_t, word_bits> values{4'000'000'000};
  ValueCountConsumer count({.memory = 100'000'000});
  EXPECT_THROW(
      count.take({layout, 0, std::array<Word, 1>{}, std::span<const std::uint32_t>(values)}),
      TooLarge);
}

}  // namespace
}  // namespace gamesum::testing
