#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graph/model/component.hpp"

namespace gamesum {

// Subtract `first`, and then `step` any number of times. Nim is {{1}, {1}}. The two differ only
// on a heap, where the step is 1: "any number from `first` up".
struct Ray {
  std::vector<std::int64_t> first;
  std::vector<std::int64_t> step;
};

// The first non-zero entry of every move and ray is positive.
struct BoxRule {
  std::vector<std::uint64_t> sizes;  // axis a holds 0..sizes[a]-1
  std::vector<std::int64_t> moves;   // flat: one entry per axis for each move
  std::vector<Ray> rays;
};

// A game on the points of a box whose moves are the same everywhere, so that it needs no arc
// list. A heap is a box with one axis. Vertices number the points lexicographically.
class Box final : public Component {
 public:
  // Drops the moves that fit nowhere. Throws TooLarge past 2^63 points.
  explicit Box(BoxRule rule);

  [[nodiscard]] const BoxRule& rule() const { return rule_; }
  [[nodiscard]] std::size_t move_count() const { return rule_.moves.size() / arity(); }
  [[nodiscard]] std::span<const std::int64_t> move(std::size_t number) const {
    return std::span(rule_.moves).subspan(number * arity(), arity());
  }

  // Of a heap, its least move.
  [[nodiscard]] std::uint64_t least_fall() const { return least_fall_; }

  [[nodiscard]] Vertex size() const override { return size_; }
  bool any_successor(Vertex from, FunctionRef<bool(Vertex)> test) const override;
  [[nodiscard]] bool is_move(Vertex from, Vertex to) const override;
  [[nodiscard]] const Box* box() const override { return this; }
  [[nodiscard]] Level tier(Vertex vertex) const override;
  [[nodiscard]] Level highest_tier() const override { return tier(size_ - 1); }
  [[nodiscard]] bool tiers_are_levels() const override { return tiers_are_levels_; }
  [[nodiscard]] std::size_t arity() const override { return rule_.sizes.size(); }
  void coordinates(Vertex vertex, std::span<std::uint64_t> out) const override;
  [[nodiscard]] std::optional<Vertex> find(std::span<const std::string> words) const override;
  [[nodiscard]] std::uint64_t bytes() const override;

 private:
  void drop_moves_that_never_fit();
  void choose_tiers();
  [[nodiscard]] bool any_heap_successor(Vertex from, FunctionRef<bool(Vertex)> test) const;
  [[nodiscard]] std::uint64_t times_it_fits(std::span<const std::uint64_t> point,
                                            std::span<const std::int64_t> move) const;

  BoxRule rule_;
  Vertex size_ = 1;
  std::vector<std::uint64_t> strides_;
  std::vector<std::uint64_t> weights_;  // a tier is the weighted sum of the coordinates...
  std::uint64_t least_fall_ = 1;        // ...over the least that a move takes from that sum
  bool tiers_are_levels_ = true;
};

}  // namespace gamesum
