// --memory bounds the output too.
#include <gtest/gtest.h>

#include "base/units.hpp"
#include "tests/cli/commands/refusal.hpp"
#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

// The start has a winning move to each of the 194,311 smaller positions with an empty heap.
Words conjunctive_nim(const Words& more) {
  Words words{"solve", "3*nim(255)", "--compound", "conjunctive", "--threads", "1"};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

TEST(Bounds, WinningMovesThatDoNotFitAreCountedButNotListed) {
  const Folder folder;
  const Finished text = run(conjunctive_nim({"--memory", "16M", "--save", folder / "t"}));
  EXPECT_PRED2(contains, text.out, "(0, 0, 9)\n             and 194,301 more") << text;
  expect_refusal(conjunctive_nim({"--memory", "16M", "--json"}), 3, "194,311 winning moves");
  Words query{"query", folder / "t", "--memory", "16M", "--threads", "1"};
  EXPECT_PRED2(contains, run(query).out, "and 194,301 more");
  query.emplace_back("--json");
  expect_refusal(query, 3, "194,311 winning moves");
}

TEST(Bounds, APictureCountsToo) {
  const Folder folder;
  expect_refusal(
      {"plot", "2*nim(399)", "-o", folder / "p.svg", "--memory", "12M", "--threads", "1"}, 3,
      "drawing the picture");
}

TEST(Bounds, TwoSizesNeverReadAlike) {
  EXPECT_EQ(bytes_text(16'777'217, 16'777'216), "16,777,217 bytes");
  EXPECT_EQ(bytes_text(16'777'217, 1'000'000), "16.8 MB");
  expect_refusal({"solve", "nim(3)", "--threads", "1", "--memory", "10.09MB"}, 3,
                 "needs 10,100,000 bytes of memory, and 10,090,000 bytes is available");
}

}  // namespace
}  // namespace gamesum::testing
