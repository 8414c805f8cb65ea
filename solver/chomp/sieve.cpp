// Boards are visited in order, a row's length at a time, with a running OR for each row. With the
// rows before it fixed, a row's OR has a bit for each tail t, the lengths of the later rows:
//
//   won(length, t) = some bite that starts in this row reaches a P-position
//                  = won(length - 1, t') or P(length - 1, t'),  t' = min(t, length - 1)
//
// The tails that fit under a length are the first of those that fit under the next, so most bits
// stay where they are and the rest are copies. A board is P if no row's OR has its bit. Only the
// lengths from the first clear bit to the last are visited.
#include "solver/chomp/sieve.hpp"

#include <algorithm>

#include "base/unaligned_bits.hpp"

namespace gamesum::chomp {
namespace {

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

// One of the first `count` must be clear.
std::uint64_t last_clear_bit(std::span<const Word> words, std::uint64_t count) {
  std::uint64_t word = (count - 1) / word_bits;
  Word clear = ~words[word] & low_bits(count - word * word_bits);
  while (clear == 0) clear = ~words[--word];
  return word * word_bits + std::bit_width(clear) - 1;
}

}  // namespace

Sieve::Sieve(const Chomp& bar, Tile tile, Events events)
    : bar_(bar), tile_(tile), events_(events), lengths_(bar.rows()), rows_(bar.rows()) {
  std::ranges::copy(tile.head, lengths_.begin());
  const auto words = [&](std::size_t row) { return padded_words_for(tails(bar, row, tile.most)); };
  std::uint64_t total = 0;
  for (std::size_t row = tile.head.size(); row < bar.rows(); ++row) total += 2 * words(row);
  words_.resize(total);
  std::span rest(words_);
  for (std::size_t row = tile.head.size(); row < bar.rows(); ++row) {
    rows_[row] = {rest.first(words(row)), rest.subspan(words(row), words(row))};
    rest = rest.subspan(2 * words(row));
  }
}

void Sieve::run(std::span<const Word> blocked, std::span<Word> carry) {
  const std::size_t row = tile_.head.size();
  const std::span<Word> won = rows_[row].won;
  std::ranges::copy(carry, won.begin());
  if (row + 1 == bar_.rows()) {
    lengths_[row] = tile_.least +
                    (blocked.empty() ? 0 : first_clear_bit(blocked, tile_.most + 1 - tile_.least));
    if (won[0] == 0 && lengths_[row] <= tile_.most) take_p_position();
    carry[0] = won[0];
    return;
  }
  for (std::uint64_t length = tile_.least, first = 0; length <= tile_.most; ++length) {
    lengths_[row] = length;
    if (length > 0) lengthen(row, length);
    sieve_tails(row, blocked, first);
    first += tails(bar_, row, length);
  }
  std::ranges::copy(won.first(carry.size()), carry.begin());
}

inline void Sieve::lengthen(std::size_t row, std::uint64_t length) {
  const std::uint64_t old_end = tails(bar_, row, length - 1);
  for_each_copy(bar_, row + 1, length, [&](std::uint64_t count, std::uint64_t offset) {
    append_bit_copy(rows_[row].won, old_end - count, old_end + offset, count);
  });
}

// The tails after `row`, whose bits in the earlier rows' OR begin at `first`.
inline void Sieve::sieve_tails(std::size_t row, std::span<const Word> earlier,
                               std::uint64_t first) {
  constexpr std::uint64_t words_between_polls = 1 << 18;
  const std::uint64_t count = tails(bar_, row, lengths_[row]);
  const auto [won, joined] = rows_[row];
  for (std::uint64_t word = 0; word < (earlier.empty() ? 0 : words_for(count)); ++word) {
    joined[word] =
        won[word] | word_from_bit(earlier.subspan(first / word_bits + word), first % word_bits);
  }
  const std::span<const Word> blocked = earlier.empty() ? won : joined;
  work_ += words_for(count);
  if (work_ >= words_between_polls) {
    work_ = 0;
    events_.poll();
  }
  const std::uint64_t open = first_clear_bit(blocked, count);
  if (open >= count) return;
  if (row + 2 < bar_.rows())
    return sieve_row(row + 1, blocked, open, last_clear_bit(blocked, count));
  // Any longer last row has a bite that leaves this one.
  lengths_[row + 1] = open;
  take_p_position();
}

// `blocked` has a bit for each way to fill the rows from `row` on, clear only from `first` to
// `last`.
void Sieve::sieve_row(std::size_t row, std::span<const Word> blocked, std::uint64_t first,
                      std::uint64_t last) {
  std::uint64_t length = 0;
  while (bar_.boards_below(row, length + 1) <= first) ++length;
  std::ranges::fill(rows_[row].won.first(words_for(tails(bar_, row, length))), 0);
  while (true) {
    lengths_[row] = length;
    sieve_tails(row, blocked, bar_.boards_below(row, length));
    if (bar_.boards_below(row, ++length) > last) return;
    lengthen(row, length);
  }
}

void Sieve::take_p_position() {
  std::uint64_t tail = 0;
  for (std::size_t row = bar_.rows(); row-- > tile_.head.size();) {
    set_bit(rows_[row].won, tail);
    tail += bar_.boards_below(row, lengths_[row]);
  }
  events_.found(tail - bar_.boards_below(tile_.head.size(), tile_.least), lengths_);
}

}  // namespace gamesum::chomp
