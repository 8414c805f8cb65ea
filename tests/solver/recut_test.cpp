#include "solver/results/recut.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "solver/results/bit_table.hpp"
#include "tests/support/games.hpp"

namespace gamesum::testing {
namespace {

// Its extents are multiples of those of `finer`, or of 1.
Layout layout_above(Random& random, const Product& game, const Layout* finer) {
  std::vector<LayoutAxis> axes;
  for (const Axis& axis : game.axes()) {
    axes.push_back({axes.size(), axis.size, axis.stride, axis.size});
  }
  if (pick(random, 0, 1) == 0) std::shuffle(axes.begin(), axes.end(), random);
  const std::size_t row_axes = pick(random, 1, axes.size());
  for (LayoutAxis& axis : std::span(axes).first(axes.size() - row_axes + 1)) {
    const std::uint64_t unit =
        finer != nullptr ? finer->axes()[finer->place_of(axis.axis)].extent : 1;
    if (pick(random, 0, 2) > 0) axis.extent = unit * pick(random, 1, axis.size / unit);
  }
  return {axes, row_axes};
}

class Checker final : public Consumer {
 public:
  Checker(const BitTable& truth, const Layout& fine) : truth_(truth), fine_(fine) {}

  void take(const Slab& slab) override {
    recut(slab, fine_, [&](const Slab& part) {
      std::vector<Word> expected(fine_.slab_words());
      fine_.for_each_run(part.number, [&](const Layout::Run& run) {
        for (std::uint64_t x = 0; x < run.length; ++x) {
          const PositionId position{index_of(run.first) + x * run.stride};
          if (truth_.is_p(position)) set_bit(expected, run.first_bit + x);
        }
      });
      if (std::ranges::equal(part.words, expected)) right.push_back(part.number);
    });
  }

  std::vector<std::uint64_t> right;

 private:
  const BitTable& truth_;
  const Layout& fine_;
};

TEST(Recut, KeepsEveryLabelBetweenAnyTwoLayouts) {
  constexpr std::array sizes{1, 2, 5, 63, 64, 65, 513};
  for (unsigned seed = 0; seed < 400; ++seed) {
    Random random(seed);
    const Product game({nim(sizes.at(pick(random, 0, 2)) - 1),
                        nim(sizes.at(pick(random, 0, 4)) - 1),
                        nim(sizes.at(pick(random, 0, 6)) - 1)});
    BitTable truth(game.size());
    for (std::uint64_t index = 0; index < game.size(); ++index) {
      if (random() % 2 == 0) truth.set_p(PositionId{index});
    }
    const Layout fine = layout_above(random, game, nullptr);
    const Layout coarse = layout_above(random, game, &fine);
    ASSERT_TRUE(refines(fine, coarse));
    Checker checker(truth, fine);
    truth.deliver(coarse, {.threads = 1}, std::array<Consumer*, 1>{&checker});
    std::ranges::sort(checker.right);
    EXPECT_EQ(checker.right.size(), fine.slab_count()) << seed;
    EXPECT_EQ(std::ranges::adjacent_find(checker.right), checker.right.end()) << seed;
  }
}

}  // namespace
}  // namespace gamesum::testing
