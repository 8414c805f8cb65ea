#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "graph/families/heap_rule.hpp"

namespace gamesum {

// G(n + length) = G(n) + saltus for all n >= preperiod.
struct Period {
  std::uint64_t preperiod = 0;
  std::uint64_t length = 1;
  std::uint64_t saltus = 0;
  bool proved = false;  // for all heaps, not only those that were seen

  friend bool operator==(const Period&, const Period&) = default;
};

// Whether a period without saltus that holds on the first `heaps` values must hold for ever.
using PeriodProof = std::function<bool(const Period&, std::uint64_t heaps)>;

// The periodicity theorem for this heap's rule in normal play; empty if there is none. That of a
// finite subtraction set holds for any values that depend only on those one move away.
[[nodiscard]] PeriodProof periodicity_theorem(const Heap& heap);

// The least period that is proved; or else the least that repeats three times and covers over half
// of the values, the last included.
[[nodiscard]] std::optional<Period> find_period(std::span<const std::uint32_t> values,
                                                const PeriodProof& proof);

// "12, from heap 71; proved", for values that were seen up to `heap`.
[[nodiscard]] std::string period_text(const std::optional<Period>& period, std::uint64_t heap);

}  // namespace gamesum
