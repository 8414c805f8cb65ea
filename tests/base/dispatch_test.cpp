#include "base/dispatch.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstdlib>

#include "base/words_simd.hpp"

namespace gamesum::testing {
namespace {

TEST(Dispatch, StartsWithTheTargetThatHighwayWouldChoose) {
  EXPECT_STREQ(vector_target(), hwy::TargetName(hwy::SupportedAndGeneratedTargets().front()));
  // scripts/test-arm says which vectors it emulates.
  if (const char* emulated = std::getenv("GAMESUM_TEST_VECTORS")) {
    EXPECT_STREQ(vector_target(), emulated);
  }
}

TEST(Dispatch, ReachesTheKernelOfEachUsableTarget) {
  for (const std::int64_t target : usable_vector_targets()) {
    EXPECT_NE(target & hwy::SupportedTargets(), 0) << hwy::TargetName(target);
    use_vector_target(target);
    EXPECT_STREQ(vector_target(), hwy::TargetName(target));
  }
}

}  // namespace
}  // namespace gamesum::testing
