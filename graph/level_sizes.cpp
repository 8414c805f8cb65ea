// Where levels add up, a sum's level sizes are the convolution of its terms'. Counts wrap around
// on the way, which is exact because the true ones fit in 64 bits.
#include <algorithm>
#include <numeric>

#include "graph/box.hpp"
#include "graph/numbering.hpp"

namespace gamesum {
namespace {

constexpr std::uint64_t steps_between_polls = 1 << 16;

// Level sizes change seldom along a heap, so multiplying by their differences and summing up
// again is linear there, where the plain convolution would be quadratic.
LevelSizes convolve(const LevelSizes& left, const LevelSizes& right, const BuildOptions& options) {
  LevelSizes sums(left.size() + right.size() - 1);
  for (std::size_t shift = 0; shift <= right.size(); ++shift) {
    const std::uint64_t change =
        (shift < right.size() ? right[shift] : 0) - (shift > 0 ? right[shift - 1] : 0);
    if (change == 0) continue;
    options.poll();
    const std::size_t count = std::min(left.size(), sums.size() - shift);
    for (std::size_t level = 0; level < count; ++level) sums[shift + level] += change * left[level];
  }
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  return sums;
}

// Every level but the highest has as many heaps as the least move takes.
LevelSizes heap_level_sizes(const Box& heap) {
  std::uint64_t least = heap.size();
  for (const std::int64_t take : heap.rule().moves) least = std::min<std::uint64_t>(least, take);
  for (const Ray& ray : heap.rule().rays) least = std::min<std::uint64_t>(least, ray.first[0]);
  LevelSizes sizes(heap.highest_tier() + 1, least);
  sizes.back() = heap.size() - least * heap.highest_tier();
  return sizes;
}

LevelSizes term_level_sizes(const LevelMap& levels, std::size_t term, const BuildOptions& options) {
  const Component& component = levels.game().component(term);
  const auto* box = dynamic_cast<const Box*>(&component);
  if (box != nullptr && box->arity() == 1) return heap_level_sizes(*box);
  if (box != nullptr && box->tiers_are_levels()) {
    LevelSizes sizes{1};
    for (const auto length : box->rule().sizes) {
      sizes = convolve(sizes, LevelSizes(length, 1), options);
    }
    return sizes;
  }
  LevelSizes sizes(levels.highest_in(term) + 1);
  for (Vertex vertex = 0; vertex < component.size(); ++vertex) {
    if (vertex % steps_between_polls == 0) options.poll();
    ++sizes[levels.of_vertex(term, vertex)];
  }
  return sizes;
}

// Runs through every choice of one level in each term.
LevelSizes combine_every_choice(const LevelMap& levels, const BuildOptions& options) {
  const Product& game = levels.game();
  std::vector<LevelSizes> terms;
  std::vector<Level> choice;
  for (std::size_t term = 0; term < game.terms().size(); ++term) {
    terms.push_back(term_level_sizes(levels, term, options));
    choice.push_back(levels.highest_in(term));
  }
  LevelSizes sizes(combined_level(game, choice) + 1);
  for (std::uint64_t step = 0;; ++step) {
    if (step % steps_between_polls == 0) options.poll();
    std::uint64_t positions = 1;
    for (std::size_t t = 0; t < terms.size(); ++t) positions *= terms[t][choice[t]];
    sizes[combined_level(game, choice)] += positions;

    std::size_t t = 0;
    for (; t < terms.size() && choice[t] == 0; ++t) choice[t] = levels.highest_in(t);
    if (t == terms.size()) return sizes;
    --choice[t];
  }
}

LevelSizes convolve_terms(const LevelMap& levels, const BuildOptions& options) {
  LevelSizes sizes = term_level_sizes(levels, 0, options);
  for (std::size_t term = 1; term < levels.game().terms().size(); ++term) {
    LevelSizes next = term_level_sizes(levels, term, options);
    // A graph's levels are ragged, so it is better off on the side that is not differenced.
    if (levels.game().component(term).is_named()) std::swap(sizes, next);
    sizes = convolve(sizes, next, options);
  }
  return sizes;
}

// Each position comes again with its pass unused: one level higher, if it can pass.
void add_pass(const LevelMap& levels, LevelSizes& sizes) {
  const std::uint64_t stuck = levels.game().play().pass == Pass::nonzero ? 1 : sizes[0];
  sizes.resize(levels.count());
  for (std::size_t level = sizes.size() - 1; level > 0; --level) sizes[level] += sizes[level - 1];
  if (sizes.size() > 1) sizes[1] -= stuck;
  sizes[0] += stuck;
}

}  // namespace

LevelSizes level_sizes(const LevelMap& levels, const BuildOptions& options) {
  const Product& game = levels.game();
  double all_levels = 0;
  for (std::size_t term = 0; term < game.terms().size(); ++term) {
    all_levels += static_cast<double>(levels.highest_in(term)) + 1;
  }
  options.require(static_cast<double>(levels.bytes()) + 2 * all_levels * sizeof(std::uint64_t),
                  "the list of level sizes");
  LevelSizes sizes =
      levels_add_up(game) ? convolve_terms(levels, options) : combine_every_choice(levels, options);
  if (game.has_pass()) add_pass(levels, sizes);
  return sizes;
}

}  // namespace gamesum
