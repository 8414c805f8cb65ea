#include "solver/sliced/plan/chain.hpp"

#include <algorithm>
#include <utility>

namespace gamesum::sliced {

Chain::Chain(const Dimension& dimension, const Component* graph)
    : depth_(dimension.blocks), graph_reach_(dimension.blocks - 1) {
  // A graph that is stored has been looked through once already; a rule may have 10^17 vertices.
  constexpr Vertex most_generated_vertices = Vertex{1} << 16;
  if (graph == nullptr || !dimension.is_cut()) return;
  if (graph->size() > std::max(most_generated_vertices, graph->bytes())) return;

  levels_.resize(dimension.blocks);
  waits_.resize(dimension.blocks);
  graph_reach_ = 0;
  std::vector<std::uint64_t> last_reader(dimension.blocks);
  std::vector<std::uint64_t> sources;
  for (std::uint64_t block = 0; block < dimension.blocks; ++block) {
    const Vertex first = block * dimension.extent;
    sources.clear();
    for (Vertex from = first; from < first + dimension.length_of(block); ++from) {
      graph->for_each_successor(from, [&](Vertex to) {
        if (to >= first) return;
        const std::uint64_t read = to / dimension.extent;
        if (std::exchange(last_reader[read], block) == block) return;
        sources.push_back(read);
        levels_[block] = std::max(levels_[block], levels_[read] + 1);
        graph_reach_ = std::max(graph_reach_, block - read);
      });
    }
    for (const std::uint64_t read : sources) {
      waits_[read] = std::max(waits_[read], levels_[block] - levels_[read]);
    }
    std::erase_if(sources, [&](std::uint64_t read) {
      return levels_[read] + most_open_steps <= levels_[block];
    });
    sources_.push_back(sources);
    if (levels_[block] == blocks_by_level_.size()) blocks_by_level_.emplace_back();
    blocks_by_level_[levels_[block]].push_back(block);
  }
  depth_ = blocks_by_level_.size();
  graph_wait_ = std::ranges::max(waits_);
}

}  // namespace gamesum::sliced
