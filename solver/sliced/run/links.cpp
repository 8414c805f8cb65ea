#include "solver/sliced/run/links.hpp"

#include <algorithm>

namespace gamesum::sliced {

Links::Links(const Plan& plan, Sinks& sinks)
    : plan_(plan), sinks_(sinks), is_continued_(is_continued(plan.game)) {}

void Links::add_staying_term(const StageOperands& stage, std::size_t plane) {
  if (!is_continued_) return;
  const Circuit& circuit = plan_.circuit;
  const auto link = std::ranges::find(circuit.links, plane, &Link::plane);
  if (link == circuit.links.begin() || link == circuit.links.end()) return;
  const Word term = sinks_.term_bit(link->term);
  if ((sinks_.movable() & term) != 0) return;
  for (const WordOffset offset : stage.segments) {
    const auto in_plane = static_cast<std::uint32_t>(offset - circuit.starts[plane]);
    const std::uint32_t row = in_plane / static_cast<std::uint32_t>(stage.segment_words);
    Word* const to = stage.planes + offset;
    const Word* const from = stage.planes + circuit.starts[link[-1].plane] + in_plane;
    if (plane == p_plane) {
      const std::span<const Word> stuck = sinks_.stuck_along(row);
      for (std::size_t w = 0; w < stuck.size(); ++w) to[w] |= from[w] & stuck[w];
    } else if ((sinks_.movable(row) & term) == 0) {
      for (std::uint64_t w = 0; w < stage.segment_words; ++w) to[w] |= from[w];
    }
  }
}

void Links::add_p(const StageOperands& stage) const {
  Word must_be_stuck = 0;
  for (const auto [plane, term] : plan_.circuit.links) {
    if (is_continued_) must_be_stuck |= sinks_.term_bit(term);
    if (plane == p_plane || (sinks_.movable() & must_be_stuck) != 0) return;
    Word* const link = stage.planes + plan_.circuit.starts[plane];
    for (const WordOffset row : stage.segments) {
      if (is_continued_ && (sinks_.movable(row / stage.segment_words) & must_be_stuck) != 0)
        continue;
      for (std::uint64_t w = row; w < row + stage.segment_words; ++w) link[w] |= stage.planes[w];
    }
  }
}

bool Links::is_lone(WordOffset row) const {
  if (!is_continued_) return false;
  const Word others = ~sinks_.term_bit(plan_.circuit.links.back().term);
  return (sinks_.movable() & others) == 0 &&
         (sinks_.movable(row / plan_.geometry.row_words) & others) == 0;
}

}  // namespace gamesum::sliced
