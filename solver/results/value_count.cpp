#include "solver/results/value_count.hpp"

#include <stdexcept>

#include "base/files/bytes.hpp"
#include "solver/results/values_simd.hpp"

namespace gamesum {

void ValueCountConsumer::make_room_for(std::uint64_t value) {
  if (value < counts_.size()) return;
  // The list as it grows, or beside its copies in a checkpoint or a report.
  constexpr double bytes_per_value = 32;
  constexpr double bytes_always_there = 1e6;  // the program sets them aside
  const auto threads = static_cast<double>(resources_.thread_count());
  const auto tallied = static_cast<double>(std::min<std::uint64_t>(value, UINT16_MAX));
  resources_.require(static_cast<double>(value) * bytes_per_value - bytes_always_there +
                         threads * tallied * tallies_per_value * sizeof(std::uint32_t),
                     "counting the positions of each value");
  counts_.resize(value + 1);
}

void ValueCountConsumer::hand_in(Tallies& tallies) {
  if (tallies.counts.empty()) return;
  const std::scoped_lock lock(mutex_);
  for (std::size_t t = 0; t < tallies.counts.size(); ++t) {
    counts_[t / tallies_per_value] += tallies.counts[t];
  }
  counts_[0] -= tallies.padding;
  tallies = {};
}

void ValueCountConsumer::take(const Slab& slab) {
  const std::uint64_t cells = slab.words.size() * word_bits;
  const std::uint64_t padding = cells - slab.layout.positions_in(slab.number);
  const std::uint64_t largest = largest_of(slab.values);
  if (largest > UINT16_MAX || cells > UINT32_MAX) {
    const std::scoped_lock lock(mutex_);
    make_room_for(largest);
    std::visit(
        [&](auto values) {
          for (const auto value : values) ++counts_[value];
        },
        slab.values);
    counts_[0] -= padding;
    return;
  }
  Tallies& own = tallies_.local();
  if (own.cells + cells > UINT32_MAX) hand_in(own);
  if (largest * tallies_per_value >= own.counts.size()) {
    const std::scoped_lock lock(mutex_);
    make_room_for(largest);
    own.counts.resize((largest + 1) * tallies_per_value);
  }
  tally_values(slab.values, static_cast<std::uint32_t>(largest), own.counts);
  own.cells += cells;
  own.padding += padding;
}

const std::vector<std::uint64_t>& ValueCountConsumer::counts() {
  for (Tallies& tallies : tallies_) hand_in(tallies);
  return counts_;
}

std::string ValueCountConsumer::findings() { return std::string(chars_of(std::span(counts()))); }

void ValueCountConsumer::absorb(std::string_view findings) {
  if (findings.size() % number_bytes != 0) throw std::invalid_argument("not a list of counts");
  for (std::size_t value = findings.size() / number_bytes; value-- > 0;) {
    make_room_for(value);
    counts_[value] += number_at(findings.substr(value * number_bytes));
  }
}

}  // namespace gamesum
