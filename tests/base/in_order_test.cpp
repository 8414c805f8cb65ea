#include "base/in_order.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

namespace gamesum::testing {
namespace {

TEST(WriteInOrder, WritesWhatComesBeforeTheFirstFailure) {
  const Resources resources{.threads = 4};
  std::vector<int> pieces(piece_slots(resources));
  std::vector<int> written;
  int next = 0;
  const auto start = [&](std::size_t slot) { return (pieces[slot] = next++) < 1000; };
  const auto make = [&](std::size_t slot) {
    if (pieces[slot] >= 500) throw BadInput(std::to_string(pieces[slot]));
  };
  const auto write = [&](std::size_t slot) { written.push_back(pieces[slot]); };
  try {
    write_in_order(resources, {start, make, write});
    ADD_FAILURE();
  } catch (const BadInput& error) {
    EXPECT_STREQ(error.what(), "500");
  }
  EXPECT_EQ(written.size(), 500);
  EXPECT_TRUE(std::ranges::is_sorted(written));
}

}  // namespace
}  // namespace gamesum::testing
