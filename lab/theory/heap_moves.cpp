// A move's value is the XOR of its parts' values, which the heap's sequence gives.
#include "lab/theory/heap_moves.hpp"

#include <algorithm>
#include <utility>

#include "lab/theory/splitting.hpp"
#include "lab/theory/taking.hpp"

namespace gamesum {
namespace {

class MoveFinder {
 public:
  MoveFinder(const HeapSequence& sequence, std::uint64_t value, std::uint64_t enough)
      : sequence_(sequence), value_(value), enough_(enough) {}

  void try_parts(Parts parts) {
    const std::uint64_t of_smaller = parts.smaller == 0 ? 0 : sequence_.at(parts.smaller);
    if ((sequence_.at(parts.larger) ^ of_smaller) == value_) found_.push_back(parts);
  }

  void try_takes(std::uint64_t heap, Interval takes) {
    for (auto take = takes.least; take <= std::min(takes.most, heap) && wants_more(); ++take) {
      try_parts({heap - take});
    }
  }

  // Once both parts are periodic, a whole period with no move found means that none will be.
  void try_splits(std::uint64_t rest, std::uint64_t most_split_off) {
    const std::optional<Period>& period = sequence_.period;
    const bool repeats = period && period->proved;
    std::uint64_t quiet_since = repeats ? period->preperiod : 0;
    for (std::uint64_t part = 1; part <= most_split_off && wants_more(); ++part) {
      if (repeats && part > quiet_since + period->length) return;
      const std::size_t before = found_.size();
      try_parts({rest - part, part});
      if (found_.size() > before) quiet_since = std::max(quiet_since, part);
    }
  }

  std::vector<Parts> sorted() && {
    std::ranges::sort(found_);
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool wants_more() const { return found_.size() <= enough_; }

  const HeapSequence& sequence_;
  std::uint64_t value_;
  std::uint64_t enough_;
  std::vector<Parts> found_;
};

}  // namespace

std::vector<Parts> moves_to_value(const Heap& heap, const HeapSequence& sequence,
                                  std::uint64_t value, std::uint64_t enough) {
  MoveFinder finder(sequence, value, enough);
  if (is_nim(heap.rule)) {
    // Under any rules of play, a Nim heap's value is within 2 of its size.
    for (auto left = value - std::min<std::uint64_t>(value, 2);
         left <= value + 2 && left < heap.size; ++left) {
      finder.try_parts({left});
    }
    return std::move(finder).sorted();
  }
  if (const auto takes = takes_of(heap)) {
    for (const Interval& interval : *takes) finder.try_takes(heap.size, interval);
    return std::move(finder).sorted();
  }
  const SplittingMoves moves(heap.rule);
  if (moves.takes_any_number) finder.try_takes(heap.size, {1, heap.size});
  if (std::ranges::binary_search(moves.takes_to_none, heap.size)) finder.try_parts({});
  for (const std::uint64_t take : moves.takes_to_one) {
    if (take < heap.size) finder.try_parts({heap.size - take});
  }
  for (const std::uint64_t take : moves.takes_to_two) {
    finder.try_splits(heap.size - take, moves.most_split_off(heap.size, take));
  }
  return std::move(finder).sorted();
}

}  // namespace gamesum
