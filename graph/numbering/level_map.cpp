// A vertex of level l has a move to one of level l - 1 and none that falls less. So the longest
// play in a sum spends its terms' levels one at a time, and depends on nothing else about them.
#include "graph/numbering/level_map.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

#include "graph/model/box.hpp"

namespace gamesum {
namespace {

// T moves of k terms each can be played exactly when the terms, used at most once a move, have
// k * T levels to spend.
Level longest_play_of_exactly(std::size_t k, std::span<const Level> levels, Level total) {
  const auto can_play = [&](Level moves) {
    Level spendable = 0;
    for (const Level level : levels) spendable += std::min(level, moves);
    return spendable >= k * moves;
  };
  const auto lengths = std::views::iota(Level{1}, total / k + 1);
  return static_cast<Level>(std::ranges::partition_point(lengths, can_play) - lengths.begin());
}

std::vector<Level> enumerate_levels(const Component& component, const Resources& resources) {
  constexpr Vertex poll_interval = 1024;
  std::vector<Level> levels(component.size());
  for (Vertex from = 0; from < component.size(); ++from) {
    if (from % poll_interval == 0) resources.poll();
    component.for_each_successor(
        from, [&](Vertex to) { levels[from] = std::max(levels[from], levels[to] + 1); });
  }
  return levels;
}

}  // namespace

bool levels_add_up(const Product& game) {
  const bool is_continued = game.play().compound == Compound::continued;
  return game.terms_per_move().least == 1 && (!is_continued || game.terms().size() == 1);
}

Level combined_level(const Product& game, std::span<const Level> term_levels) {
  const Level total = std::accumulate(term_levels.begin(), term_levels.end(), Level{0});
  if (levels_add_up(game)) return total;
  if (game.play().compound == Compound::continued) return std::ranges::max(term_levels);
  if (game.play().compound == Compound::conjunctive) return std::ranges::min(term_levels);
  return longest_play_of_exactly(game.play().k, term_levels, total);
}

std::optional<std::uint64_t> level_count(const Product& game) {
  const auto is_known = [](const Term& term) { return term.component->tiers_are_levels(); };
  if (!std::ranges::all_of(game.terms(), is_known)) return std::nullopt;
  return LevelMap(game).count();
}

LevelMap::LevelMap(const Product& game, const Resources& resources) : game_(game) {
  for (const Term& term : game.terms()) {
    const Component& component = *term.component;
    if (component.tiers_are_levels()) {
      highest_.push_back(component.highest_tier());
      continue;
    }
    std::vector<Level>& levels = enumerated_[&component];
    if (levels.empty()) {
      const double needed = static_cast<double>(component.size()) * sizeof(Level);
      resources.require(static_cast<double>(bytes_) + needed,
                        "finding the levels of " + term.notation);
      levels = enumerate_levels(component, resources);
      bytes_ += levels.size() * sizeof(Level);
    }
    highest_.push_back(std::ranges::max(levels));
  }
}

Level LevelMap::of_vertex(std::size_t term, Vertex vertex) const {
  const Component& component = game_.component(term);
  return component.tiers_are_levels() ? component.tier(vertex) : enumerated_.at(&component)[vertex];
}

Level LevelMap::of(PositionId position) const {
  std::vector<Level> levels(highest_.size());
  for (std::size_t term = 0; term < levels.size(); ++term) {
    levels[term] = of_vertex(term, game_.vertex(position, term));
  }
  const Level level = combined_level(game_, levels);
  return level + (game_.pass_unused(position) ? added_by_pass(index_of(position) == 1, level) : 0);
}

bool LevelMap::is_heap(std::size_t term) const {
  const auto* box = game_.component(term).box();
  return box != nullptr && box->arity() == 1;
}

Level LevelMap::added_by_pass(bool is_origin, Level level) const {
  if (game_.play().pass == Pass::nonzero) return is_origin ? 0 : 1;
  return game_.has_pass() && level > 0 ? 1 : 0;
}

std::uint64_t LevelMap::count() const {
  const Level level = combined_level(game_, highest_);
  return level + added_by_pass(game_.size() == 2, level) + 1;
}

}  // namespace gamesum
