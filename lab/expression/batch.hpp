#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "graph/model/product.hpp"
#include "lab/expression/columns.hpp"
#include "solver/results/consumer.hpp"

namespace gamesum::expression {

// Up to `batch_lanes` positions, held as one column for each axis. It is one thread's workspace.
class Batch {
 public:
  explicit Batch(const Product& game);

  void hold(std::span<const PositionId> positions);

  // Holds each of a slab's positions once, and calls `visit` with the lanes whose bit is set.
  void sweep(const Slab& slab, FunctionRef<void(const LaneSet&)> visit);

  // During the sweep of a slab that has values.
  [[nodiscard]] std::uint32_t value(std::size_t lane) const { return values_[lane]; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] LaneSet all_lanes() const;
  [[nodiscard]] PositionId position(std::size_t lane) const;

  // From 0. A name counts as its rank.
  [[nodiscard]] const Column& coordinate(std::size_t number);
  [[nodiscard]] std::size_t coordinate_count() const { return origins_.size(); }

 private:
  // Where a coordinate comes from: its axis as it stands, or else by asking `component`.
  struct Origin {
    std::size_t axis = 0;
    const Component* component = nullptr;
    std::size_t first = 0;  // the component's first coordinate
  };

  void begin(std::size_t size);
  void decode(const Origin& origin);

  const Product& game_;
  std::vector<Origin> origins_;
  std::size_t size_ = 0;
  std::array<std::uint32_t, batch_lanes> values_{};
  std::vector<Column> digits_;    // by axis
  std::vector<Column> decoded_;   // by coordinate
  std::vector<bool> is_decoded_;  // by axis
};

}  // namespace gamesum::expression
