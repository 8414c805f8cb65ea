// A value is a function of the successors' values. Cells start one bit wide; the first value that
// does not fit stops the schedule, which goes on where it was once the table has been widened.
#include "solver/levels/values.hpp"

#include <algorithm>
#include <bit>
#include <exception>
#include <limits>
#include <vector>

#include "solver/levels/labelling.hpp"

namespace gamesum {
namespace {

// The least value that is not among those added.
class LeastAbsent {
 public:
  explicit LeastAbsent(bool misere) : at_sink_(misere ? 1 : 0) {}

  void add(std::uint64_t value) {
    if (value < word_bits) {
      small_ |= Word{1} << value;
      return;
    }
    if (words_for(value + 1) > large_.size()) large_.resize(words_for(value + 1));
    set_bit(large_, value);
  }

  // Also forgets the values.
  [[nodiscard]] std::uint64_t take(bool is_sink) {
    std::uint64_t least = static_cast<unsigned>(std::countr_one(small_));
    for (std::size_t w = 1; w < large_.size() && least == w * word_bits; ++w) {
      least += static_cast<unsigned>(std::countr_one(large_[w]));
    }
    small_ = 0;
    large_.clear();
    return is_sink ? at_sink_ : least;
  }

 private:
  std::uint64_t at_sink_;
  Word small_ = 0;
  std::vector<Word> large_;  // its first word is unused
};

// One more than the least remoteness of a P-successor or, if there is none, the greatest of all.
// P-positions have even remoteness, and in misère play odd.
class Remoteness {
 public:
  explicit Remoteness(bool misere) : parity_of_p_(misere ? 1 : 0) {}

  void add(std::uint64_t value) {
    quickest_win_ = std::min(quickest_win_, value % 2 == parity_of_p_ ? value : none);
    slowest_ = std::max(slowest_, value);
  }

  [[nodiscard]] std::uint64_t take(bool is_sink) {
    const std::uint64_t next = quickest_win_ != none ? quickest_win_ : slowest_;
    quickest_win_ = none;
    slowest_ = 0;
    return is_sink ? 0 : next + 1;
  }

 private:
  static constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t parity_of_p_;
  std::uint64_t quickest_win_ = none;
  std::uint64_t slowest_ = 0;
};

// A value exceeds a successor's by at most one, so doubling the cells always suffices.
struct CellsOutgrown : std::exception {};

template <class Rule>
void fill_values(ValueTable& table, levels::Schedule& schedule, const Resources& resources) {
  const auto label =
      [words = table.words(), width = table.cell_bits(), mask = low_bits(table.cell_bits()),
       rule = Rule(schedule.game().play().misere)](const levels::Cursor& cursor) mutable {
        const std::uint64_t moves = cursor.scan_successors([&](std::uint64_t successor) {
          rule.add(levels::read_from_bit(words, successor * width) & mask);
          return false;
        });
        const std::uint64_t value = rule.take(moves == 0);
        if (value > mask) throw CellsOutgrown();
        levels::write_from_bit(words, cursor.index() * width, value);
        return moves;
      };
  levels::label_all(schedule, resources, label);
}

}  // namespace

ValueTable values_by_levels(const Product& game, Measure measure, const Resources& resources) {
  const auto fill = measure == Measure::grundy ? fill_values<LeastAbsent> : fill_values<Remoteness>;
  const auto bytes = [&](unsigned width) { return ValueTable::bytes_for(game.size(), width); };
  resources.require(bytes(1) + levels::schedule_bytes(game), "the table of values");
  const auto schedule = levels::best_schedule(game, resources.thread_count());
  ValueTable table(game.size(), 1);
  for (unsigned width = 1;; width *= 2) {
    try {
      fill(table, *schedule, resources);
      return table;
    } catch (const CellsOutgrown&) {
      resources.require(bytes(width) + bytes(2 * width) + levels::schedule_bytes(game),
                        "widening the table of values");
      resources.run([&] { table = table.widened(2 * width); });
    }
  }
}

}  // namespace gamesum
