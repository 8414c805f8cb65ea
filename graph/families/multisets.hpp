#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace gamesum {

// A multiset of heaps: positive, and falling.
using Heaps = boost::container::small_vector<std::uint64_t, 64>;

// All the multisets within two bounds that pass a test of their numbers of heaps and tokens.
struct MultisetShape {
  std::uint64_t most_heaps = 1;  // at least 1
  std::uint64_t most_tokens = 0;
  std::function<bool(std::uint64_t heaps, std::uint64_t tokens)> admits;
};

// How many they are, in time most_heaps * most_tokens.
[[nodiscard]] double count_multisets(const MultisetShape& shape);

// Numbers such multisets lexicographically without listing them. How a list can go on depends only
// on its heaps so far, its tokens so far and its last heap, so one table of counts ranks them all.
class MultisetNumbering {
 public:
  // There must be fewer than 2^64.
  explicit MultisetNumbering(const MultisetShape& shape);

  [[nodiscard]] static double bytes_for(std::uint64_t most_heaps, std::uint64_t most_tokens);
  [[nodiscard]] std::uint64_t bytes() const;
  [[nodiscard]] std::uint64_t size() const { return counts_.back(); }
  [[nodiscard]] std::uint64_t most_heaps() const { return most_heaps_; }
  [[nodiscard]] std::uint64_t most_tokens() const { return most_tokens_; }

  // For a list that starts with so many heaps and tokens, entry k is the number of ways to go on
  // with no heap above k. So entry 0 says whether it may end there. The last is `largest_next`.
  [[nodiscard]] const std::uint64_t* ways_on(std::uint64_t heaps, std::uint64_t tokens) const {
    return &counts_[row_start(heaps, tokens)];
  }
  [[nodiscard]] std::uint64_t largest_next(std::uint64_t heaps, std::uint64_t tokens) const;
  [[nodiscard]] bool admits(std::uint64_t heaps, std::uint64_t tokens) const {
    return heaps <= most_heaps_ && heaps <= tokens && tokens <= (heaps == 0 ? 0 : most_tokens_) &&
           ways_on(heaps, tokens)[0] != 0;
  }

  // The start of a list, and how many multisets come before all that start so.
  struct Prefix {
    std::uint64_t heaps = 0;
    std::uint64_t tokens = 0;
    std::uint64_t number = 0;
  };

  // Some multiset must start so.
  [[nodiscard]] Prefix extended(Prefix prefix, std::uint64_t heap) const {
    return {prefix.heaps + 1, prefix.tokens + heap,
            prefix.number + ways_on(prefix.heaps, prefix.tokens)[heap - 1]};
  }

  [[nodiscard]] Heaps at(std::uint64_t number) const;
  [[nodiscard]] std::optional<std::uint64_t> find(std::span<const std::uint64_t> heaps) const;

 private:
  [[nodiscard]] std::uint64_t row_start(std::uint64_t heaps, std::uint64_t tokens) const {
    return row_starts_[heaps * (most_tokens_ + 1) + tokens];
  }

  std::uint64_t most_heaps_;
  std::uint64_t most_tokens_;

  std::vector<std::uint64_t> counts_;  // the rows of `ways_on`
  std::vector<std::uint64_t> row_starts_;
};

}  // namespace gamesum
