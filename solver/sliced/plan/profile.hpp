#pragma once

#include <cstdint>
#include <vector>

#include "graph/model/box.hpp"
#include "graph/model/product.hpp"

namespace gamesum::sliced {

// A heap's takes, by what a sieve does with them.
struct SieveTakes {
  double within_word = 0;
  double within_chunk = 0;
  double far = 0;
  double ranges = 0;
  double in_ranges = 0;
  double leading = 0;
};

// The moves along one axis, in the few numbers that the cost model needs. A move along several
// axes counts for a share on each; a large graph is sampled.
class AxisProfile {
 public:
  AxisProfile(const Product& game, std::size_t axis);

  // The same axis once a circuit has put a heap's runs of takes into planes, whose taps are moves.
  [[nodiscard]] AxisProfile with_runs_in_planes(const Product& game, std::size_t axis) const;
  [[nodiscard]] double windows() const { return windows_; }
  [[nodiscard]] double expiring_ors() const { return expiring_ors_; }

  [[nodiscard]] const SieveTakes& sieve_takes() const { return sieve_takes_; }

  // Moves per position, without rays: all, and those that stay within a block of `extent`.
  [[nodiscard]] double moves() const { return moves_; }
  [[nodiscard]] double moves_within(double extent) const;

  // The same for the busiest position of a block, to which the others are padded.
  [[nodiscard]] double most_moves_within(double extent) const;

  // The moves that a box lists, and those of its moves and rays that change other axes too.
  [[nodiscard]] double listed_moves() const { return listed_moves_; }
  [[nodiscard]] double diagonals() const { return diagonals_; }

  [[nodiscard]] double rays() const { return rays_; }
  [[nodiscard]] double nim_rays() const { return nim_rays_; }
  [[nodiscard]] double reach() const { return reach_; }
  [[nodiscard]] bool is_graph() const { return is_graph_; }
  [[nodiscard]] double levels_per_position() const { return levels_per_position_; }

  // The most blocks of this extent that can read each other in turn.
  [[nodiscard]] double longest_chain(double extent) const;

 private:
  // Moves of about one distance.
  struct Bucket {
    double distance = 0;
    double moves = 0;
  };

  void add_move(std::uint64_t distance, double weight);
  void read_box(const Box& box, std::size_t index);
  void count_sieve_takes(const BoxRule& heap);
  void sum_buckets();
  void sample_graph(const Component& graph);

  double size_;
  std::vector<Bucket> buckets_;
  double moves_ = 0;
  double most_moves_ = 0;
  double listed_moves_ = 0;
  double diagonals_ = 0;
  double windows_ = 0;
  double expiring_ors_ = 0;
  SieveTakes sieve_takes_;
  double rays_ = 0;
  double nim_rays_ = 0;
  double reach_ = 0;
  bool is_graph_ = false;
  bool is_numbered_by_level_ = false;
  double levels_per_position_ = 1;
};

}  // namespace gamesum::sliced
