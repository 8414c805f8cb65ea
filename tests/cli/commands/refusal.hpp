#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "tests/support/program.hpp"

namespace gamesum::testing {

inline void expect_refusal(const Words& arguments, int status, std::string_view cause) {
  const Finished finished = run(arguments);
  EXPECT_EQ(finished.status, status) << finished;
  EXPECT_EQ(finished.out, "");
  EXPECT_PRED2(contains, finished.err, cause);
}

}  // namespace gamesum::testing
