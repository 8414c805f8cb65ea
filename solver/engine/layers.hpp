// A sum of one large term and some small ones is a stack of copies of the large term: a layer for
// each position of the small terms and the pass. A move stays in its layer, or keeps its vertex
// and goes to a lower layer. So an engine for the large term alone labels a block of vertices
// layer by layer, with what the lower layers block there as its only further input.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/results/consumer.hpp"

namespace gamesum {

inline constexpr const char* stray_halo = "the saved state holds a halo that does not belong to it";

class Layers {
 public:
  using Value = std::uint16_t;

  // Of the largest term that suits. None if the rest is large too, a move changes several terms, or
  // values might not fit.
  [[nodiscard]] static std::optional<Layers> of(const Product& game, Measure measure,
                                                FunctionRef<bool(const Component&)> suits);

  [[nodiscard]] const Product& game() const { return game_; }
  [[nodiscard]] Measure measure() const { return measure_; }
  [[nodiscard]] const Component& term() const { return game_.component(term_); }
  [[nodiscard]] std::size_t count() const { return below_.size(); }
  [[nodiscard]] double moves() const;  // between layers, from one vertex

  // No position's Grundy value or remoteness is larger.
  [[nodiscard]] std::uint64_t value_bound() const { return term().highest_tier() + count(); }

  // The layers that every vertex moves to. If there is none, the term's sinks are the game's.
  [[nodiscard]] std::span<const std::uint32_t> below(std::size_t layer) const {
    return below_[layer];
  }

  // Whether there is none, but each vertex that is no sink can pass to the layer before.
  [[nodiscard]] bool passes_unless_sink(std::size_t layer) const {
    return game_.has_pass() && layer % 2 == 1 && below_[layer].empty();
  }

  // The stored slabs, with the large term as their row. A stretch is one row's worth of vertices.
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::uint64_t stretches() const { return layout_.axes().back().slabs(); }
  [[nodiscard]] std::uint64_t slabs_per_stretch() const {
    return layout_.slab_count() / stretches();
  }

  struct Row {
    std::size_t layer = 0;
    std::uint64_t first_bit = 0;
  };

  // A slab of zeros, with a row for the same vertices in each of some layers. Fill in either the
  // P-positions' bits or, if there are any, the values.
  struct Draft {
    Vertex first = 0;
    Vertex end = 0;
    std::vector<Row> rows;
    std::vector<Word> p_positions;
    std::vector<Value> values;
  };

  // Fills in and delivers some slabs in parallel. They are counted by rising stretch.
  void deliver(std::uint64_t first, std::uint64_t end, FunctionRef<void(Draft&)> fill,
               Consumers consumers) const;

  // Its own, and those of the slabs in delivery.
  [[nodiscard]] double bytes(unsigned threads) const;

  // How many to deliver between two chances to pause.
  [[nodiscard]] static std::uint64_t slabs_at_once(unsigned threads) {
    return std::uint64_t{8} * threads;
  }

 private:
  Layers(const Product& game, Measure measure, std::size_t term);

  // Of a position, whatever its vertex.
  [[nodiscard]] std::uint32_t layer_of(PositionId position) const;

  const Product& game_;
  Measure measure_;
  std::size_t term_;
  Layout layout_;
  std::vector<std::vector<std::uint32_t>> below_;
};

}  // namespace gamesum
