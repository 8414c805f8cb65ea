// No move stays within a grade, so all its members are labelled at once, a value at a time. A move
// turns a heap into parts and leaves the rest alone:
//
//   reaches(rest + heap) = OR over the heap's moves of has_value(rest + parts)
//
// Taking the parts out of a lower grade's bits gives bits by the rest; those are ORed for each
// heap, and then the heap is put in.
#include "solver/splitting/labeller.hpp"

#include <algorithm>
#include <ranges>

#include "base/unaligned_bits.hpp"
#include "base/words_simd.hpp"

namespace gamesum::splitting {
namespace {

using Bits = std::vector<Word>;  // one for each member of a grade, padded

bool has_move(const SplitRule& rule, std::uint64_t heap) {
  return rule.any_unsplit(heap, [](auto) { return true; }) ||
         std::ranges::any_of(rule.splits,
                             [&](auto take) { return rule.most_split_off(heap, take) > 0; });
}

class GradeLabeller : Labelling {
 public:
  GradeLabeller(const Labelling& labelling, Grade grade)
      : Labelling(labelling),
        game_(*layers.term().splitting()),
        misere_(layers.game().play().misere),
        grade_(grade),
        by_rest_(grade.largest_heap() + 1) {
    find_sinks();
  }

  void label_layer(std::size_t layer) {
    layer_ = layer;
    fill(open_, grade_);
    const Measure measure = layers.measure();
    if (measure == Measure::remoteness) return label_remoteness();
    for (std::uint64_t value = 0; is_open(); ++value) {
      if (measure == Measure::outcome && value == 1) return table.assign(grade_, layer, 1, open_);
      find_reaching(value);
      if (misere_ && value == 0) add_ends_of_play();
      for (Word& word : chosen_) word = ~word;
      settle(value);
    }
  }

 private:
  void clear(Bits& bits, Grade grade) const {
    bits.assign(padded_words_for(grades.size(grade)), 0);
  }
  void fill(Bits& bits, Grade grade) const {
    clear(bits, grade);
    set_bits(bits, 0, grades.size(grade));
  }
  [[nodiscard]] bool is_open() const { return first_word_unlike(open_, 0) < open_.size(); }

  // Gives a value to the chosen members that have none yet.
  void settle(std::uint64_t value) {
    for (std::size_t w = 0; w < open_.size(); ++w) open_[w] ^= chosen_[w] &= open_[w];
    table.assign(grade_, layer_, value, chosen_);
  }

  // The quickest move to a P-position, or else the slowest of all.
  void label_remoteness() {
    clear(chosen_, grade_);
    add_ends_of_play();
    settle(0);
    const std::uint64_t parity_of_p = misere_ ? 1 : 0;
    const auto try_move_to = [&](std::uint64_t value) {
      if (is_open() && find_reaching(value)) settle(value + 1);
    };
    for (std::uint64_t value = 0; value < layers.value_bound(); ++value) {
      if (value % 2 == parity_of_p) try_move_to(value);
    }
    for (std::uint64_t value = layers.value_bound(); value-- > 0;) {
      if (value % 2 != parity_of_p) try_move_to(value);
    }
  }

  // Some heap of each member is at least the mean, so most grades have no sink.
  void find_sinks() {
    const auto heaps = std::views::iota(std::uint64_t{1}, grade_.largest_heap() + 1);
    const auto moves = [&](std::uint64_t heap) { return has_move(game_.rule, heap); };
    const auto is_small_or_moves = [&](std::uint64_t heap) {
      return heap * grade_.heaps < grade_.tokens || moves(heap);
    };
    fill(movers_, grade_);
    if (grade_.heaps > 0 && std::ranges::all_of(heaps, is_small_or_moves)) return;
    const Bits all = movers_;
    clear(movers_, grade_);
    for (const std::uint64_t heap : heaps) {
      if (moves(heap)) masks.or_with(grade_, heap, all, movers_);
    }
  }

  void add_ends_of_play() {
    if (!layers.below(layer_).empty()) return;
    for (std::size_t w = 0; w < chosen_.size(); ++w) chosen_[w] |= ~movers_[w];
  }

  // Chooses the members with a move to a value. False only if there is none.
  bool find_reaching(std::uint64_t value) {
    clear(chosen_, grade_);
    bool any = false;
    if (layers.passes_unless_sink(layer_)) {
      any = table.or_equal(grade_, layer_ - 1, value, chosen_);
      for (std::size_t w = 0; w < chosen_.size(); ++w) chosen_[w] &= movers_[w];
    }
    for (const std::uint32_t lower : layers.below(layer_))
      any |= table.or_equal(grade_, lower, value, chosen_);

    const SplitRule& rule = game_.rule;
    for (const std::uint64_t take : rule.removals) take_out_parts(0, take, value);
    for (const std::uint64_t take : rule.trims) take_out_parts(1, take, value);
    for (const std::uint64_t take : rule.splits) take_out_parts(2, take, value);
    for (std::uint64_t take = 1; rule.takes_any_number && take <= grade_.largest_heap(); ++take) {
      take_out_parts(0, take, value);
      take_out_parts(1, take, value);
    }
    for (std::uint64_t heap = 1; heap <= grade_.largest_heap(); ++heap) {
      if (by_rest_[heap].empty()) continue;
      masks.or_with(grade_, heap, by_rest_[heap], chosen_);
      by_rest_[heap].clear();
      any = true;
    }
    return any;
  }

  // For the moves that take so many tokens from a heap and leave so many parts of it.
  void take_out_parts(std::uint64_t parts, std::uint64_t take, std::uint64_t value) {
    const Grade after{grade_.heaps - 1 + parts, grade_.tokens - take};
    if (take + parts > grade_.largest_heap() || !game_.numbering.admits(after.heaps, after.tokens))
      return;
    clear(target_, after);
    if (!table.or_equal(after, layer_, value, target_)) return;
    if (parts == 0) or_bits({rests_of(take).data()}, {target_.data()}, grades.size(after));
    for (std::uint64_t larger = 1; parts > 0 && larger <= after.largest_heap(); ++larger) {
      if (parts == 1) {
        masks.or_without(after, larger, target_, rests_of(larger + take));
        continue;
      }
      poll();
      const Grade between = after.without(larger);
      clear(between_, between);
      masks.or_without(after, larger, target_, between_);
      const std::uint64_t most =
          std::min(larger - (game_.rule.parts_differ ? 1 : 0), between.largest_heap());
      for (std::uint64_t smaller = 1; smaller <= most; ++smaller) {
        masks.or_without(between, smaller, between_, rests_of(larger + smaller + take));
      }
    }
  }

  Bits& rests_of(std::uint64_t heap) {
    if (by_rest_[heap].empty()) clear(by_rest_[heap], grade_.without(heap));
    return by_rest_[heap];
  }

  const Splitting& game_;
  bool misere_;
  Grade grade_;
  std::size_t layer_ = 0;

  Bits movers_;  // the members that are no sinks of the term
  Bits open_;    // those with no value yet
  Bits chosen_;
  Bits target_;                // a lower grade's members with some value
  Bits between_;               // those, with the larger part taken out
  std::vector<Bits> by_rest_;  // by heap: the rests beside which it has a move to the value
};

}  // namespace

void label(const Labelling& labelling, Grade grade) {
  GradeLabeller labeller(labelling, grade);
  for (std::size_t layer = 0; layer < labelling.layers.count(); ++layer) {
    labelling.poll();
    labeller.label_layer(layer);
  }
}

}  // namespace gamesum::splitting
