// Boards are visited in order, a row's length at a time, with a running OR for each row. With the
// rows before it fixed, a row's OR has a bit for each tail t, the lengths of the later rows:
//
//   won(length, t) = some bite that starts in this row reaches a P-position
//                  = won(length - 1, t') or P(length - 1, t'),  t' = min(t, length - 1)
//
// The tails that fit under a length are the first of those that fit under the next, so most bits
// stay where they are and the rest are copies. A board is P if no row's OR has its bit. Where a
// whole block of boards has its bits set, all are N and none is visited.
#include "solver/chomp/sieve.hpp"

#include <vector>

#include "base/bits.hpp"
#include "base/memory/pages.hpp"

namespace gamesum {
namespace {

// Unaligned reads and writes touch the word after their last bit.
constexpr std::uint64_t sieve_padding_words = 2;

Word word_from_bit(std::span<const Word> words, std::uint64_t bit) {
  const std::uint64_t shift = bit % word_bits;
  return words[bit / word_bits] >> shift | words[bit / word_bits + 1] << 1 << (63 - shift);
}

// Copies `count` bits from `from` to the later place `to`. It spoils the bits after the copy.
void append_bit_copy(std::span<Word> words, std::uint64_t from, std::uint64_t to,
                     std::uint64_t count) {
  const std::uint64_t kept = to % word_bits;
  Word& first = words[to / word_bits];
  first = (first & low_bits(kept)) | word_from_bit(words, from) << kept;
  for (std::uint64_t done = word_bits - kept; done < count; done += word_bits) {
    words[(to + done) / word_bits] = word_from_bit(words, from + done);
  }
}

// `count` or more if the first `count` bits are all set.
std::uint64_t first_clear_bit(std::span<const Word> words, std::uint64_t count) {
  std::uint64_t word = 0;
  while (word + 1 < words_for(count) && words[word] == ~Word{0}) ++word;
  return word * word_bits + static_cast<unsigned>(std::countr_one(words[word]));
}

class ChompSieve {
 public:
  ChompSieve(const Chomp& bar, const Resources& resources, VisitBoard visit)
      : bar_(bar), resources_(resources), visit_(visit), lengths_(bar.rows()) {
    for (std::size_t row = 0; row < bar.rows(); ++row) {
      const std::uint64_t words = words_for(tails(row, bar.columns())) + sieve_padding_words;
      won_.emplace_back(words);
      blocked_.emplace_back(row == 0 ? 0 : words);
    }
  }

  // Nothing comes before the first row, so its OR is all that blocks its tails.
  void run(bool misere) {
    const std::span<Word> won = won_[0].words();
    for (std::uint64_t length = 1; length <= bar_.columns(); ++length) {
      lengthen(0, length);
      if (first_clear_bit(won, tails(0, length)) >= tails(0, length)) return;
      const Word winning_sink = misere && length == 1 ? 1 : 0;
      won[0] |= winning_sink;
      sieve_from(1, won);
      won[0] &= ~winning_sink;
    }
  }

 private:
  // The ways to fill the rows after `row` with none longer than `length`.
  [[nodiscard]] std::uint64_t tails(std::size_t row, std::uint64_t length) const {
    return row + 1 == bar_.rows() ? 1 : bar_.boards_below(row + 1, length + 1);
  }

  // A new tail starts with `length` in the rows up to some `last`, and the rest is shorter. Cut
  // down, it starts with `length - 1` in those rows, as the last of the old tails do.
  void lengthen(std::size_t row, std::uint64_t length) {
    lengths_[row] = length;
    const std::span<Word> won = won_[row].words();
    if (length == 0) {
      won[0] = 0;
      return;
    }
    const std::uint64_t old_end = tails(row, length - 1);
    std::uint64_t end = old_end;
    for (std::size_t last = row + 1; last < bar_.rows(); ++last) {
      const std::uint64_t count = tails(last, length - 1);
      append_bit_copy(won, old_end - count, end, count);
      end += count;
    }
  }

  // `blocked` has a bit for each way to fill the rows from `row` on, set if an earlier row wins.
  void sieve_from(std::size_t row, std::span<const Word> blocked) {
    const std::uint64_t most = lengths_[row - 1];
    if (row == bar_.rows()) {
      if (!test_bit(blocked, 0)) take_p_position();
    } else if (row + 1 == bar_.rows()) {
      // Any longer last row has a bite that leaves this one.
      lengths_[row] = first_clear_bit(blocked, most + 1);
      if (lengths_[row] <= most) take_p_position();
    } else {
      for (std::uint64_t length = 0; length <= most; ++length) {
        lengthen(row, length);
        if (any_tail_is_open(row, blocked)) sieve_from(row + 1, blocked_[row].words());
      }
    }
  }

  // Sets `blocked_[row]` to the row's OR joined with its share of the earlier rows'.
  bool any_tail_is_open(std::size_t row, std::span<const Word> earlier) {
    const std::uint64_t first = bar_.boards_below(row, lengths_[row]);
    const std::uint64_t count = tails(row, lengths_[row]);
    const std::span<const Word> won = won_[row].words();
    const std::span<Word> blocked = blocked_[row].words();
    for (std::uint64_t word = 0; word < words_for(count); ++word) {
      blocked[word] =
          won[word] | word_from_bit(earlier.subspan(first / word_bits + word), first % word_bits);
    }
    count_work(words_for(count));
    return first_clear_bit(blocked, count) < count;
  }

  void take_p_position() {
    std::uint64_t tail = 0;
    for (std::size_t row = bar_.rows(); row-- > 0;) {
      set_bit(won_[row].words(), tail);
      tail += bar_.boards_below(row, lengths_[row]);
    }
    latest_ = tail;
    visit_(lengths_);
    count_work(bar_.rows());
  }

  void count_work(std::uint64_t words) {
    constexpr std::uint64_t words_between_reports = 1 << 18;
    work_ += words;
    if (work_ < words_between_reports) return;
    work_ = 0;
    resources_.report(static_cast<double>(latest_) / static_cast<double>(bar_.size()));
  }

  const Chomp& bar_;
  const Resources& resources_;
  VisitBoard visit_;
  std::vector<std::uint64_t> lengths_;
  std::vector<Pages> won_;      // by row
  std::vector<Pages> blocked_;  // by row: its OR and all the earlier rows'
  std::uint64_t latest_ = 0;    // the boards up to the last P-position
  std::uint64_t work_ = 0;
};

}  // namespace

void sieve_chomp(const Chomp& bar, bool misere, const Resources& resources, VisitBoard visit) {
  resources.report(0);
  ChompSieve(bar, resources, visit).run(misere);
}

double chomp_sieve_bytes(std::uint64_t rows, std::uint64_t columns) {
  double bits = 0;
  double tails = 1;
  for (std::uint64_t later = 1; later < rows; ++later) {
    tails = tails * static_cast<double>(columns + later) / static_cast<double>(later);
    bits += later + 1 == rows ? tails : 2 * tails;
  }
  return bits / 8;
}

}  // namespace gamesum
