// Arithmetic on columns: one integer for each position of a batch, each in its own lane.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/bits.hpp"
#include "lab/expression/operators.hpp"

namespace gamesum::expression {

// Enough to hide the cost of an instruction, and few enough to stay in the first-level cache.
inline constexpr std::size_t batch_lanes = 512;

struct alignas(64) Column : std::array<std::int64_t, batch_lanes> {};

using LaneSet = std::array<Word, batch_lanes / word_bits>;

// Covers the first `lanes` lanes. False means that some lane is past what the vector code can
// vouch for, and that `result` is to be worked out with `apply_exactly`.
[[nodiscard]] bool apply_to_columns(Operator op, const Column& left, const Column& right,
                                    std::size_t lanes, Column& result);

// Writes `first` everywhere or, if it `counts`, first, first + 1 and so on.
void fill_lanes(std::span<std::int64_t> out, std::int64_t first, bool counts = false);

void choose_by_lane(const Column& condition, const Column& then, const Column& otherwise,
                    Column& result);

[[nodiscard]] LaneSet nonzero_lanes(const Column& column);

}  // namespace gamesum::expression
