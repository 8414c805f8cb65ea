#include "solver/results/probe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/units.hpp"
#include "base/words_simd.hpp"
#include "graph/model/coordinates.hpp"

namespace gamesum {
namespace {

// In a list that grows, and for a move also as the text of a checkpoint.
constexpr std::uint64_t bytes_per_watch = 48;
constexpr std::uint64_t bytes_per_kept_move = 48;

}  // namespace

void require_all_moves(std::span<const Verdict> verdicts, double bytes_per_move,
                       const Resources& resources) {
  std::uint64_t count = 0;
  for (const Verdict& verdict : verdicts) count += verdict.move_count();
  const std::string what = fmt::format("listing {} winning moves", with_commas(count));
  const bool has_all = std::ranges::none_of(verdicts, &Verdict::moves_left_out);
  const double to_list = bytes_per_move + 2 * sizeof(PositionId);
  const double to_keep = has_all ? 0 : 2 * bytes_per_kept_move;
  resources.require(static_cast<double>(count) * std::max(to_list, to_keep), what);
  if (!has_all) throw TooLarge(what + " needs more memory than there was beside the engine");
}

ProbeConsumer::ProbeConsumer(const Product& game, const Layout& layout,
                             std::span<const PositionId> positions, std::uint64_t spare,
                             std::size_t most_watched)
    : game_(game),
      layout_(layout),
      positions_(positions.begin(), positions.end()),
      found_(positions.size()) {
  constexpr std::uint64_t bytes_always_there = 1'000'000;  // the program sets them aside
  const std::uint64_t share =
      std::max(spare / 2, bytes_always_there) / std::max<std::size_t>(positions.size(), 1);
  most_watched = std::min(most_watched, share / bytes_per_watch);
  most_kept_ = std::max<std::size_t>(share / bytes_per_kept_move, 10);
  for (std::size_t probe = 0; probe < positions_.size(); ++probe) {
    std::vector<PositionId> watched;
    const bool too_many = game.any_successor(positions_[probe], [&](PositionId successor) {
      watched.push_back(successor);
      return watched.size() > most_watched;
    });
    if (too_many) {
      watched.clear();
      unlisted_.push_back(probe);
    }
    watched.push_back(positions_[probe]);
    std::ranges::sort(watched);
    watched.erase(std::unique(watched.begin(), watched.end()), watched.end());
    for (const PositionId position : watched) {
      watches_.push_back({layout.locate(position), probe, position != positions_[probe]});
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
    if (!watch.is_successor && slab.has_values()) {
      found_[watch.probe].value = value_at(slab.values, watch.place.bit);
    }
    if (test_bit(slab.words, watch.place.bit))
      record(watch.probe, layout_.position_at(watch.place));
  }
  for (const std::size_t probe : unlisted_) {
    if (!may_reach(positions_[probe], slab.number)) continue;
    if (first_word_unlike(slab.words, 0) == slab.words.size()) return;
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
  // P-positions are often rare, and a vector finds the next much sooner.
  const auto words = slab.words.first(words_for(run.first_bit + run.length));
  const std::uint64_t start = run.first_bit / word_bits;
  for (auto w = start; (w += first_word_unlike(words.subspan(w), 0)) < words.size(); ++w) {
    for_each_set_bit(words.subspan(w, 1), [&](std::uint64_t bit) {
      const std::uint64_t x = w * word_bits + bit - run.first_bit;
      if (x < run.length) consider(x);
    });
  }
}

void ProbeConsumer::Found::keep_least(std::size_t count) {
  if (move_keys.size() <= count) return;
  std::ranges::nth_element(move_keys, move_keys.begin() + static_cast<std::ptrdiff_t>(count));
  left_out += move_keys.size() - count;
  move_keys.resize(count);
}

void ProbeConsumer::record(std::size_t probe, PositionId p_position) {
  const std::scoped_lock lock(mutex_);
  Found& found = found_.at(probe);
  if (p_position == positions_[probe]) {
    found.is_p = true;
    return;
  }
  found.move_keys.push_back(sort_key(game_, p_position));
  if (found.move_keys.size() / 2 >= most_kept_) found.keep_least(most_kept_);
}

// Pairs of numbers: a probe and a P-position; a probe plus the number of probes, and how many moves
// it has left out; or a probe plus twice that number, and its value.
std::string ProbeConsumer::findings() {
  std::string text;
  for (std::size_t probe = 0; probe < found_.size(); ++probe) {
    Found& found = found_[probe];
    found.keep_least(most_kept_);
    if (found.is_p) text += fmt::format("{} {} ", probe, index_of(positions_[probe]));
    for (const std::uint64_t key : found.move_keys) {
      text += fmt::format("{} {} ", probe, index_of(position_at_key(game_, key)));
    }
    if (found.left_out > 0) text += fmt::format("{} {} ", probe + found_.size(), found.left_out);
    if (found.value) text += fmt::format("{} {} ", probe + 2 * found_.size(), *found.value);
  }
  return text;
}

void ProbeConsumer::absorb(std::string_view findings) {
  std::istringstream text{std::string(findings)};
  std::size_t probe = 0;
  for (std::uint64_t number = 0; text >> probe >> number;) {
    if (probe < found_.size()) {
      record(probe, PositionId{number});
    } else if (probe < 2 * found_.size()) {
      found_[probe - found_.size()].left_out += number;
    } else {
      found_.at(probe - 2 * found_.size()).value = static_cast<std::uint32_t>(number);
    }
  }
}

std::vector<Verdict> ProbeConsumer::verdicts() const {
  std::vector<Verdict> all;
  for (std::size_t probe = 0; probe < positions_.size(); ++probe) {
    Found found = found_[probe];
    // Only the least are sure to be there, whatever the order in which the slabs came.
    found.keep_least(most_kept_);
    std::vector<std::uint64_t>& keys = found.move_keys;
    std::ranges::sort(keys);
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());  // a checkpoint may repeat one
    std::vector<PositionId> moves(keys.size());
    std::ranges::transform(keys, moves.begin(),
                           [&](auto key) { return position_at_key(game_, key); });
    all.push_back({positions_[probe], found.is_p ? Outcome::p : Outcome::n, std::move(moves),
                   found.left_out, found.value});
  }
  return all;
}

}  // namespace gamesum
