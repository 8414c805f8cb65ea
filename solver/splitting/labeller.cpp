// No move stays within a grade, so all its members are labelled at once, a value at a time. A move
// turns a heap into parts and leaves the rest alone:
//
//   reaches(rest + heap) = OR over the heap's moves of has_value(rest + parts)
//
// Taking the parts out of a lower grade's bits gives bits by the rest; those are ORed for each
// heap, and then the heap is put in.
#include "solver/splitting/labeller.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <mutex>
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
        grade_(grade) {
    find_sinks();
  }

  void label_layer(std::size_t layer) {
    layer_ = layer;
    open_ = all_members();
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
  // What the moves that take so many tokens from a heap, and leave so many parts of it, aim for.
  struct Target {
    std::uint64_t parts = 0;
    std::uint64_t take = 0;
    Grade grade;
    Bits members;                      // those with the value
    std::vector<Bits> without_larger;  // for two parts: those, by the larger, which is taken out
  };

  [[nodiscard]] Bits none_of(Grade grade) const {
    return Bits(padded_words_for(grades.size(grade)));
  }
  [[nodiscard]] Bits all_members() const {
    Bits bits = none_of(grade_);
    set_bits(bits, 0, grades.size(grade_));
    return bits;
  }
  [[nodiscard]] bool is_open() const { return first_word_unlike(open_, 0) < open_.size(); }

  // Gives a value to the chosen members that have none yet.
  void settle(std::uint64_t value) {
    for (std::size_t w = 0; w < open_.size(); ++w) open_[w] ^= chosen_[w] &= open_[w];
    table.assign(grade_, layer_, value, chosen_);
  }

  // The quickest move to a P-position, or else the slowest of all.
  void label_remoteness() {
    chosen_ = none_of(grade_);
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
    movers_ = all_members();
    if (grade_.heaps > 0 && std::ranges::all_of(heaps, is_small_or_moves)) return;
    const Bits all = movers_;
    movers_ = none_of(grade_);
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
    chosen_ = none_of(grade_);
    bool any = false;
    if (layers.passes_unless_sink(layer_)) {
      any = table.or_equal(grade_, layer_ - 1, value, chosen_);
      for (std::size_t w = 0; w < chosen_.size(); ++w) chosen_[w] &= movers_[w];
    }
    for (const std::uint32_t lower : layers.below(layer_))
      any |= table.or_equal(grade_, lower, value, chosen_);

    const SplitRule& rule = game_.rule;
    targets_.clear();
    for (const std::uint64_t take : rule.removals) add_target(0, take, value);
    for (const std::uint64_t take : rule.trims) add_target(1, take, value);
    for (const std::uint64_t take : rule.splits) add_target(2, take, value);
    for (std::uint64_t take = 1; rule.takes_any_number && take <= grade_.largest_heap(); ++take) {
      add_target(0, take, value);
      add_target(1, take, value);
    }
    if (targets_.empty()) return any;
    for_each_heap(grade_, [&](std::uint64_t heap) { choose_with(heap); });
    return true;
  }

  // In parallel, if the grade is large.
  void for_each_heap(Grade grade, FunctionRef<void(std::uint64_t)> visit) const {
    constexpr std::uint64_t least_shared = 1 << 14;
    const std::uint64_t heaps = grade.largest_heap();
    if (grades.size(grade) < least_shared) {
      for (std::uint64_t heap = 1; heap <= heaps; ++heap) visit(heap);
      return;
    }
    const auto task = [&](std::uint64_t heap) {
      poll();
      visit(heap);
    };
    tbb::parallel_for(std::uint64_t{1}, heaps + 1, task, tbb::simple_partitioner());
  }

  void add_target(std::uint64_t parts, std::uint64_t take, std::uint64_t value) {
    const Grade after{grade_.heaps - 1 + parts, grade_.tokens - take};
    if (take + parts > grade_.largest_heap() ||
        !game_.numbering.admits(after.heaps, after.tokens)) {
      return;
    }
    Bits members = none_of(after);
    if (!table.or_equal(after, layer_, value, members)) return;
    Target& target = targets_.emplace_back(Target{parts, take, after, std::move(members)});
    if (parts < 2) return;
    target.without_larger.resize(after.largest_heap() + 1);
    for_each_heap(after, [&](std::uint64_t larger) {
      target.without_larger[larger] = none_of(after.without(larger));
      masks.or_without(after, larger, target.members, target.without_larger[larger]);
    });
  }

  // Chooses the members in which a heap of this size has a move to a target.
  void choose_with(std::uint64_t heap) {
    const Grade rest = grade_.without(heap);
    Bits rests = none_of(rest);
    for (const Target& target : targets_) {
      const std::uint64_t left = heap - std::min(heap, target.take);
      if (target.parts == 0 && heap == target.take) {
        or_bits({rests.data()}, {target.members.data()}, grades.size(rest));
      } else if (target.parts == 1 && left > 0) {
        masks.or_without(target.grade, left, target.members, rests);
      }
      const std::uint64_t most =
          target.parts == 2 ? game_.rule.most_split_off(heap, target.take) : 0;
      for (std::uint64_t smaller = 1; smaller <= most; ++smaller) {
        const std::uint64_t larger = left - smaller;
        masks.or_without(target.grade.without(larger), smaller, target.without_larger[larger],
                         rests);
      }
    }
    if (first_word_unlike(rests, 0) == rests.size()) return;
    const std::scoped_lock lock(choosing_);
    masks.or_with(grade_, heap, rests, chosen_);
  }

  const Splitting& game_;
  bool misere_;
  Grade grade_;
  std::size_t layer_ = 0;

  Bits movers_;  // the members that are no sinks of the term
  Bits open_;    // those with no value yet
  Bits chosen_;
  std::mutex choosing_;
  std::vector<Target> targets_;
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
