// A move replaces a heap by smaller ones, so it lowers a falling list in lexicographic order: the
// lists' ranks serve as vertices, and no position or arc is stored.
#include "graph/families/splitting_game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <boost/dynamic_bitset.hpp>
#include <sstream>

namespace gamesum {
namespace {

// The heaps of "5 3 3", in any order.
std::optional<std::vector<std::uint64_t>> parse_heaps(const std::string& text) {
  std::vector<std::uint64_t> heaps;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const auto heap = parse_coordinate(word);
    if (!heap) return std::nullopt;
    heaps.push_back(*heap);
  }
  if (heaps.empty()) return std::nullopt;
  std::ranges::sort(heaps, std::greater{});
  while (!heaps.empty() && heaps.back() == 0) heaps.pop_back();
  return heaps;
}

// `test` is given the larger and the smaller heap that a move leaves, 0 standing for none.
bool any_move(const SplitRule& rule, std::uint64_t heap, const auto& test) {
  if (rule.any_unsplit(heap, [&](std::uint64_t left) { return test(left, 0); })) return true;
  for (const std::uint64_t take : rule.splits) {
    const std::uint64_t most = rule.most_split_off(heap, take);
    for (std::uint64_t smaller = 1; smaller <= most; ++smaller) {
      if (test(heap - take - smaller, smaller)) return true;
    }
  }
  return false;
}

using Totals = boost::dynamic_bitset<>;  // a set of numbers of tokens

Totals plus_one_of(const Totals& totals, std::span<const std::uint64_t> takes) {
  Totals sums(totals.size());
  for (const std::uint64_t take : takes) sums |= totals << take;
  return sums;
}

// Played backwards, moves only join and enlarge heaps, whatever their sizes. So a multiset of h
// heaps is reached exactly if the tokens that it lacks can be taken by h - 1 splits, with any
// trims, and any further splits that a removal makes up for.
MultisetShape octal_reach(const SplitRule& rule, std::uint64_t heap) {
  std::vector<std::uint64_t> steps = rule.trims;  // that keep the number of heaps
  for (const std::uint64_t split : rule.splits) {
    for (const std::uint64_t removal : rule.removals) steps.push_back(split + removal);
  }
  std::vector taken(2, Totals(heap + 1, 1));  // by the number of heaps that are left
  for (std::uint64_t total = 1; total <= heap; ++total) {
    taken[1][total] = std::ranges::any_of(
        steps, [&](std::uint64_t step) { return step <= total && taken[1].test(total - step); });
  }
  if (heap > 0) taken[0] = plus_one_of(taken[1], rule.removals);
  while (!rule.splits.empty() && taken.size() <= heap) {
    Totals next = plus_one_of(taken.back(), rule.splits);
    if (next.find_first() > heap - taken.size()) break;
    taken.push_back(std::move(next));
  }
  return {taken.size() - 1, heap,
          [=](auto heaps, auto tokens) { return taken[heaps].test(heap - tokens); }};
}

// Played backwards in Grundy's game, a largest heap swallows a smaller one and then all the others.
// So every partition is reached, unless it has several heaps and none is smaller than another.
MultisetShape reach_of(const SplitRule& rule, std::uint64_t heap, bool all) {
  const std::uint64_t most_heaps = std::max<std::uint64_t>(heap, 1);
  if (all || rule.takes_any_number) return {most_heaps, heap, [](auto, auto) { return true; }};
  if (!rule.parts_differ) return octal_reach(rule, heap);
  return {most_heaps, heap, [=](auto /*heaps*/, auto tokens) { return tokens == heap; }};
}

class SplittingGame final : public Component, private Splitting {
 public:
  SplittingGame(const SplitRule& moves, std::uint64_t heap, bool all)
      : Splitting{moves, MultisetNumbering(reach_of(moves, heap, all)), {}} {
    if (rule.parts_differ && !all) leave_out_equal_heaps(heap);
    measure_heaps(heap);
    highest_tier_ = all ? longest_play_of_any_heaps() : heap_levels_.back();
  }

  [[nodiscard]] Vertex size() const override { return numbering.size() - left_out.size(); }

  bool any_successor(Vertex from, FunctionRef<bool(Vertex)> test) const override {
    const Heaps heaps = heaps_of(from);
    MultisetNumbering::Prefix prefix;
    for (auto heap = heaps.begin(); heap != heaps.end(); ++heap) {
      // Of equal heaps only the last is tried, and then all before it stay where they are.
      const std::span later(heap.get_ptr() + 1, heaps.end().get_ptr());
      const auto test_move = [&](std::uint64_t larger, std::uint64_t smaller) {
        return test(vertex_at(merged_number(prefix, later, {larger, smaller})));
      };
      if ((later.empty() || later[0] != *heap) && any_move(rule, *heap, test_move)) return true;
      prefix = numbering.extended(prefix, *heap);
    }
    return false;
  }

  [[nodiscard]] const Splitting* splitting() const override { return this; }

  // The longest play of several heaps is their longest plays, one after another.
  [[nodiscard]] Level tier(Vertex vertex) const override {
    Level level = 0;
    for (const std::uint64_t heap : heaps_of(vertex)) level += heap_levels_[heap];
    return level;
  }

  [[nodiscard]] Level highest_tier() const override { return highest_tier_; }
  [[nodiscard]] bool is_named() const override { return true; }

  [[nodiscard]] std::string name(Vertex vertex) const override {
    const Heaps heaps = heaps_of(vertex);
    return heaps.empty() ? "0" : fmt::to_string(fmt::join(heaps, " "));
  }

  [[nodiscard]] std::optional<Vertex> find(std::span<const std::string> words) const override {
    const auto heaps = parse_heaps(words[0]);
    return heaps ? vertex_of(*heaps) : std::nullopt;
  }

  // A game that has every single heap, and splits one without taking, has every multiset.
  [[nodiscard]] std::optional<std::string> unreached() const override {
    for (std::uint64_t heap = 1; heap < tokens(); ++heap) {
      if (!vertex_of({&heap, 1})) return std::to_string(heap);
    }
    if (!vertex_of({})) return "0";
    if (tokens() < 2 || vertex_of(std::array<std::uint64_t, 2>{tokens() - 1, 1})) return {};
    return fmt::format("{} 1", tokens() - 1);
  }

  [[nodiscard]] std::string why_unreached(const std::string& name) const override {
    const auto heaps = parse_heaps(name);
    if (!heaps) return {};
    std::uint64_t left = tokens();
    for (const std::uint64_t heap : *heaps) {
      if (heap > left) return "it is not reachable from the start, which has fewer tokens";
      left -= heap;
    }
    return "it is not reachable from the start; all=true in the term adds it";
  }

  [[nodiscard]] std::uint64_t bytes() const override {
    return numbering.bytes() + heap_levels_.size() * sizeof(Level);
  }

 private:
  [[nodiscard]] std::uint64_t tokens() const { return heap_levels_.size() - 1; }

  [[nodiscard]] std::optional<Vertex> vertex_of(std::span<const std::uint64_t> heaps) const {
    const auto number = numbering.find(heaps);
    if (!number || std::ranges::binary_search(left_out, *number)) return std::nullopt;
    return vertex_at(*number);
  }

  void leave_out_equal_heaps(std::uint64_t tokens) {
    for (std::uint64_t heap = 1; heap < tokens; ++heap) {
      const auto number = numbering.find(std::vector(tokens / heap, heap));
      if (number && tokens % heap == 0) left_out.push_back(*number);
    }
  }

  // A knapsack: several small heaps can outlast the start.
  [[nodiscard]] Level longest_play_of_any_heaps() const {
    std::vector<Level> longest(heap_levels_.size());  // by the most tokens
    for (std::uint64_t heap = 1; heap <= tokens(); ++heap) {
      for (std::uint64_t total = heap; total <= tokens(); ++total) {
        longest[total] = std::max(longest[total], longest[total - heap] + heap_levels_[heap]);
      }
    }
    return longest.back();
  }

  void measure_heaps(std::uint64_t largest) {
    heap_levels_.resize(largest + 1);
    for (std::uint64_t heap = 1; heap <= largest; ++heap) {
      Level& level = heap_levels_[heap];
      any_move(rule, heap, [&](std::uint64_t larger, std::uint64_t smaller) {
        level = std::max(level, heap_levels_[larger] + heap_levels_[smaller] + 1);
        return false;
      });
    }
  }

  // The number of the list that goes on from `prefix` with the heaps of both falling lists.
  [[nodiscard]] std::uint64_t merged_number(MultisetNumbering::Prefix prefix,
                                            std::span<const std::uint64_t> kept,
                                            std::array<std::uint64_t, 2> made) const {
    auto next = kept.begin();
    for (const std::uint64_t heap : made) {
      for (; next != kept.end() && *next > heap; ++next) prefix = numbering.extended(prefix, *next);
      if (heap != 0) prefix = numbering.extended(prefix, heap);
    }
    for (; next != kept.end(); ++next) prefix = numbering.extended(prefix, *next);
    return prefix.number;
  }

  [[nodiscard]] Heaps heaps_of(Vertex vertex) const { return numbering.at(number_of(vertex)); }

  std::vector<Level> heap_levels_;
  Level highest_tier_ = 0;
};

Footprint splitting_footprint(const SplitRule& rule, std::uint64_t heap, bool all) {
  // 15 splits of a larger heap keep at least 1,089 tokens, and those have over 10^20 partitions
  // into 16 heaps.
  constexpr std::uint64_t largest_counted = 2048;
  constexpr double least_beyond = 1e20;
  const auto bytes_for = [heap](std::uint64_t most_heaps) {
    return MultisetNumbering::bytes_for(most_heaps, heap) +
           static_cast<double>(heap) * sizeof(Level);
  };
  if (heap > largest_counted) {
    return {all || !rule.splits.empty() ? least_beyond : 1, false, bytes_for(1)};
  }
  const MultisetShape reach = reach_of(rule, heap, all);
  double positions = count_multisets(reach);
  for (std::uint64_t size = 1; rule.parts_differ && !all && size < heap; ++size) {
    if (heap % size == 0) --positions;
  }
  return {positions, true, bytes_for(reach.most_heaps)};
}

}  // namespace

ParsedTerm splitting_game(std::string notation, const SplitRule& rule, std::uint64_t heap,
                          bool all) {
  return {std::move(notation), 1, Heap{heap, rule},
          [=] { return splitting_footprint(rule, heap, all); },
          [=](const Resources&) { return std::make_shared<const SplittingGame>(rule, heap, all); }};
}

}  // namespace gamesum
