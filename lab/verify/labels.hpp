#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lab/verify/verify.hpp"
#include "solver/results/ordered_table.hpp"

namespace gamesum {

// A claim's labels, by index in the same sum with its terms in another order: the one in which the
// least has to be remembered.
class Labels {
 public:
  Labels(const ClaimedLabels& claim, const Resources& resources);

  [[nodiscard]] const Product& game() const { return turned_; }
  [[nodiscard]] std::uint64_t reach() const { return reach_; }  // of its first term
  [[nodiscard]] double bytes() const {
    return table_.bytes() + (claim_.is_stored ? claim_.delivery_bytes : 0);
  }
  [[nodiscard]] PositionId claims_position(std::uint64_t index) const;

  // The first call of any of these has the claim delivered.
  [[nodiscard]] std::uint32_t largest();
  void read(std::uint64_t first, std::uint64_t count, std::span<Word> outcomes);
  void read(std::uint64_t first, std::span<std::uint32_t> values);
  [[nodiscard]] std::uint32_t at(PositionId claims_position);

 private:
  // Calls visit(first, count) for the parts of a range, with the band that each lies in at hand.
  void for_each_band(std::uint64_t first, std::uint64_t count,
                     FunctionRef<void(std::uint64_t, std::uint64_t)> visit);

  const ClaimedLabels& claim_;
  std::vector<std::size_t> terms_;  // the claim's, in the new order
  Product turned_;
  std::uint64_t reach_;
  std::vector<std::size_t> axes_;  // likewise
  OrderedTable table_;
  std::uint64_t band_positions_;
  std::uint64_t band_ = UINT64_MAX;
};

}  // namespace gamesum
