#pragma once

#include <cstdint>
#include <vector>

#include "solver/sliced/plan/geometry.hpp"

namespace gamesum::sliced {

// Slabs are labelled in steps, and so many steps may be under way at once.
inline constexpr std::uint64_t most_open_steps = 3;

// The blocks of one dimension by level: a block reads only blocks of lower levels.
class Chain {
 public:
  // With no graph, or one too large to look through, each block follows the one before.
  Chain(const Dimension& dimension, const Component* graph);

  [[nodiscard]] std::uint64_t depth() const { return depth_; }
  [[nodiscard]] std::uint64_t level(std::uint64_t block) const {
    return is_path() ? block : levels_[block];
  }
  [[nodiscard]] bool is_path() const { return levels_.empty(); }

  template <class Visit>
  void for_each_block_at(std::uint64_t level, Visit visit) const {
    if (is_path()) return visit(level);
    for (const std::uint64_t block : blocks_by_level_[level]) visit(block);
  }

  // The blocks that one waits for, unless they lie `most_open_steps` levels back or more.
  template <class Visit>
  void for_each_source(std::uint64_t block, Visit visit) const {
    if (!is_path()) {
      for (const std::uint64_t source : sources_[block]) visit(source);
    } else if (block > 0) {
      visit(block - 1);
    }
  }

  // The most blocks that an arc of the graph spans.
  [[nodiscard]] std::uint64_t graph_reach() const { return graph_reach_; }

  // The most levels between a block and one that reads it, at most `blocks` ahead.
  [[nodiscard]] std::uint64_t wait_for(std::uint64_t blocks) const {
    return is_path() || blocks == 0 ? blocks : graph_wait_;
  }

  // The same for one block.
  [[nodiscard]] std::uint64_t wait_for(std::uint64_t blocks, std::uint64_t block) const {
    return is_path() || blocks == 0 ? blocks : waits_[block];
  }

 private:
  std::uint64_t depth_;
  std::uint64_t graph_reach_;
  std::uint64_t graph_wait_ = 0;
  std::vector<std::uint64_t> levels_;
  std::vector<std::uint64_t> waits_;
  std::vector<std::vector<std::uint64_t>> blocks_by_level_;
  std::vector<std::vector<std::uint64_t>> sources_;  // by block
};

}  // namespace gamesum::sliced
