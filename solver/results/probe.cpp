#include "solver/results/probe.hpp"

#include <algorithm>
#include <sstream>

#include "graph/model/coordinates.hpp"

namespace gamesum {

ProbeConsumer::ProbeConsumer(const Product& game, const Layout& layout,
                             std::span<const PositionId> positions, std::size_t most_listed)
    : game_(game),
      layout_(layout),
      positions_(positions.begin(), positions.end()),
      found_(positions.size()) {
  for (std::size_t probe = 0; probe < positions_.size(); ++probe) {
    watches_.push_back({layout.locate(positions_[probe]), probe});
    const std::size_t before = watches_.size();
    const bool too_many = game.any_successor(positions_[probe], [&](PositionId successor) {
      watches_.push_back({layout.locate(successor), probe});
      return watches_.size() - before > most_listed;
    });
    if (too_many) {
      watches_.resize(before);
      unlisted_.push_back(probe);
    }
  }
  std::ranges::sort(watches_, {}, [](const Watch& watch) { return watch.place.slab; });
}

std::span<const ProbeConsumer::Watch> ProbeConsumer::watches_in(std::uint64_t slab) const {
  const auto range = std::ranges::equal_range(watches_, slab, {},
                                              [](const Watch& watch) { return watch.place.slab; });
  return {range.begin(), range.end()};
}

// A move changes only so many terms, so a slab that differs from `from` in more is out of reach.
bool ProbeConsumer::may_reach(PositionId from, std::uint64_t slab) const {
  const std::vector<std::uint64_t> origin = layout_.origin(slab);
  std::vector<bool> differs(game_.terms().size() + 1);
  for (std::size_t a = 0; a < origin.size(); ++a) {
    const LayoutAxis& axis = layout_.axes()[a];
    const std::uint64_t coordinate = index_of(from) / axis.stride % axis.size;
    if (coordinate / axis.extent * axis.extent != origin[a]) {
      differs[game_.axes()[axis.axis].term] = true;
    }
  }
  return static_cast<std::size_t>(std::ranges::count(differs, true)) <= game_.terms_per_move().most;
}

bool ProbeConsumer::needs(std::uint64_t slab) const {
  return !watches_in(slab).empty() || std::ranges::any_of(unlisted_, [&](std::size_t probe) {
    return may_reach(positions_[probe], slab);
  });
}

void ProbeConsumer::take(const Slab& slab) {
  for (const Watch& watch : watches_in(slab.number)) {
    if (test_bit(slab.words, watch.place.bit))
      record(watch.probe, layout_.position_at(watch.place));
  }
  for (const std::size_t probe : unlisted_) {
    if (!may_reach(positions_[probe], slab.number)) continue;
    layout_.for_each_run(slab.number,
                         [&](const Layout::Run& run) { search_run(probe, slab, run); });
  }
}

void ProbeConsumer::search_run(std::size_t probe, const Slab& slab, const Layout::Run& run) {
  const PositionId from = positions_[probe];
  const auto consider = [&](std::uint64_t x) {
    const PositionId candidate{index_of(run.first) + x * run.stride};
    if (test_bit(slab.words, run.first_bit + x) && game_.is_move(from, candidate))
      record(probe, candidate);
  };
  const LayoutAxis& along = layout_.axes().back();
  const std::size_t run_term = game_.axes()[along.axis].term;
  std::size_t changed = 0;
  for (std::size_t term = 0; term < game_.terms().size(); ++term) {
    if (term != run_term && game_.vertex(from, term) != game_.vertex(run.first, term)) ++changed;
  }
  if (changed > game_.terms_per_move().most) return;
  if (changed == game_.terms_per_move().most) {
    // The move has changed all that it may, so the run's own coordinate stays.
    const auto coordinate = [&](PositionId position) {
      return index_of(position) / along.stride % along.size;
    };
    const std::uint64_t x = coordinate(from) - coordinate(run.first);
    if (x < run.length) consider(x);
    return;
  }
  const std::uint64_t first_word = run.first_bit / word_bits;
  const auto words =
      slab.words.subspan(first_word, words_for(run.first_bit + run.length) - first_word);
  for_each_set_bit(words, [&](std::uint64_t bit) {
    const std::uint64_t x = bit - run.first_bit % word_bits;
    if (x < run.length) consider(x);
  });
}

void ProbeConsumer::record(std::size_t probe, PositionId p_position) {
  const std::scoped_lock lock(mutex_);
  found_.at(probe).push_back(p_position);
}

std::string ProbeConsumer::findings() {
  std::ostringstream text;
  for (std::size_t probe = 0; probe < found_.size(); ++probe) {
    for (const PositionId position : found_[probe])
      text << probe << ' ' << index_of(position) << ' ';
  }
  return text.str();
}

void ProbeConsumer::absorb(std::string_view findings) {
  std::istringstream text{std::string(findings)};
  std::size_t probe = 0;
  for (std::uint64_t index = 0; text >> probe >> index;) record(probe, PositionId{index});
}

std::vector<Verdict> ProbeConsumer::verdicts() const {
  std::vector<Verdict> all;
  for (std::size_t probe = 0; probe < positions_.size(); ++probe) {
    std::vector<PositionId> moves = found_[probe];
    const bool is_p = std::erase(moves, positions_[probe]) > 0;
    std::ranges::sort(moves, {}, [this](PositionId move) { return sort_key(game_, move); });
    moves.erase(std::unique(moves.begin(), moves.end()), moves.end());
    all.push_back({positions_[probe], is_p ? Outcome::p : Outcome::n, std::move(moves)});
  }
  return all;
}

}  // namespace gamesum
