// A sequence has period p, with some saltus, exactly where its differences have period p. The
// Z-algorithm on the differences, read from the end, gives for every p at once how far back that
// holds, in linear time.
#include "lab/theory/period.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/units.hpp"

namespace gamesum {
namespace {

// For each p from 1: how many of the last differences equal those p places earlier.
std::vector<std::uint64_t> trailing_matches(std::span<const std::uint32_t> values) {
  const std::uint64_t count = values.size() - 1;
  const auto difference = [&](std::uint64_t back) {
    return std::int64_t{values[count - back]} - values[count - back - 1];
  };
  std::vector<std::uint64_t> matches(values.size());
  for (std::uint64_t p = 1, best = 0, reach = 0; p < count; ++p) {
    std::uint64_t run = p < reach ? std::min(reach - p, matches[p - best]) : 0;
    while (p + run < count && difference(run) == difference(p + run)) ++run;
    matches[p] = run;
    if (p + run > reach) {
      best = p;
      reach = p + run;
    }
  }
  return matches;
}

}  // namespace

PeriodProof periodicity_theorem(const Heap& heap) {
  if (const auto* rule = std::get_if<TakeRule>(&heap.rule)) {
    if (rule->all_but || !rule->set.is_finite()) return {};
    // A value depends only on the window of heaps before it, so one repeated window is enough.
    const std::uint64_t window = std::max<std::uint64_t>(rule->set.largest(), 1);
    return [window](const Period& period, std::uint64_t heaps) {
      return heaps >= period.preperiod + period.length + window;
    };
  }
  const auto& rule = std::get<SplitRule>(heap.rule);
  if (rule.takes_any_number || rule.parts_differ) return {};
  // Guy and Smith (1956): past this bound, the larger part of any split lies a whole period into
  // the periodic stretch. The stretch must not start at 0, since a part cannot be empty.
  return [most_taken = rule.most_taken](const Period& period, std::uint64_t heaps) {
    const std::uint64_t start = std::max<std::uint64_t>(period.preperiod, 1);
    return heaps >= 2 * start + 2 * period.length + most_taken;
  };
}

std::optional<Period> find_period(std::span<const std::uint32_t> values, const PeriodProof& proof) {
  const std::uint64_t heaps = values.size();
  const std::vector<std::uint64_t> matches = trailing_matches(values);
  std::optional<Period> seen;
  for (std::uint64_t p = 1; p < heaps; ++p) {
    const std::uint32_t earlier = values[heaps - 1 - p];
    if (earlier > values.back()) continue;
    const std::uint64_t covered = matches[p] + p + 1;
    Period period{heaps - covered, p, values.back() - earlier};
    period.proved = period.saltus == 0 && proof && proof(period, heaps);
    if (period.proved) return period;
    if (!seen && covered >= 3 * p && 2 * covered > heaps) seen = period;
  }
  return seen;
}

std::string period_text(const std::optional<Period>& period, std::uint64_t heap) {
  if (!period) return fmt::format("none seen up to heap {}", with_commas(heap));
  return fmt::format(
      "{}{}, from heap {}; {}", with_commas(period->length),
      period->saltus != 0 ? " with saltus " + with_commas(period->saltus) : "",
      with_commas(period->preperiod),
      period->proved ? "proved" : fmt::format("seen up to heap {}, not proved", with_commas(heap)));
}

}  // namespace gamesum
