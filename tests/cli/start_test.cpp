#include <gtest/gtest.h>
#include <hwy/base.h>

#include "tests/support/program.hpp"

namespace gamesum::testing {
namespace {

TEST(Start, LoadsNoLibraryThatTakesLongerThanASmallSolve) {
  const Finished solve = shell("LD_DEBUG=files gamesum solve 'nim(3)'");
  ASSERT_EQ(solve.status, 0) << solve;
  EXPECT_TRUE(contains(solve.err, "file=libtbb"));
  EXPECT_FALSE(contains(solve.err, "file=libcairo"));
  // Highway's assertions, where they are compiled, call its library.
  EXPECT_TRUE(HWY_IS_DEBUG_BUILD || !contains(solve.err, "file=libhwy"));
}

}  // namespace
}  // namespace gamesum::testing
