#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.hpp"

namespace gamesum {

// The integers from `least` to `most`.
struct Interval {
  std::uint64_t least = 1;
  std::uint64_t most = 1;

  friend auto operator<=>(const Interval&, const Interval&) = default;
};

// A set of positive integers, kept as its description: {1..1000000000} and `primes` are small.
class NumberSet {
 public:
  enum class Kind : std::uint8_t { squares, primes, fibonacci, factorials, powers, listed };
  static constexpr std::array<std::string_view, 5> names{"squares", "primes", "fibonacci",
                                                         "factorials", "powers"};

  NumberSet() = default;
  explicit NumberSet(std::vector<Interval> intervals);  // in any order; they may overlap
  explicit NumberSet(Kind kind, std::uint64_t base = 0) : kind_(kind), base_(base) {}

  [[nodiscard]] bool is_finite() const { return kind_ == Kind::listed; }

  // Of a finite set; 0 if it is empty.
  [[nodiscard]] std::uint64_t largest() const {
    return intervals_.empty() ? 0 : intervals_.back().most;
  }

  // The members up to `most`, as rising intervals, which may touch.
  void for_each_interval_up_to(std::uint64_t most, FunctionRef<void(Interval)> visit) const;

  // How many those are, worked out at once. For the primes it is a close upper bound.
  [[nodiscard]] std::uint64_t count_up_to(std::uint64_t most) const;

  [[nodiscard]] std::string notation() const;

 private:
  Kind kind_ = Kind::listed;
  std::uint64_t base_ = 0;           // of powers
  std::vector<Interval> intervals_;  // of a finite set: rising, with a gap between any two
};

}  // namespace gamesum
