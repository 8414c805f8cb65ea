// Bit i of an array of words is bit i % 64 of word i / 64.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace gamesum {

using Word = std::uint64_t;
inline constexpr std::uint64_t word_bits = 64;

[[nodiscard]] constexpr std::uint64_t ceil_div(std::uint64_t dividend, std::uint64_t divisor) {
  return dividend / divisor + (dividend % divisor != 0 ? 1 : 0);
}

[[nodiscard]] constexpr std::uint64_t words_for(std::uint64_t bits) {
  return ceil_div(bits, word_bits);
}

[[nodiscard]] constexpr Word low_bits(std::uint64_t count) {
  return count >= word_bits ? ~Word{0} : (Word{1} << count) - 1;
}

[[nodiscard]] constexpr bool test_bit(std::span<const Word> words, std::uint64_t bit) {
  return (words[bit / word_bits] >> bit % word_bits & 1) != 0;
}

constexpr void set_bit(std::span<Word> words, std::uint64_t bit) {
  words[bit / word_bits] |= Word{1} << bit % word_bits;
}

// Calls change(word, mask) for each word that holds some of the bits from `first` up to `end`.
template <class Change>
constexpr void change_bits(std::span<Word> words, std::uint64_t first, std::uint64_t end,
                           Change change) {
  if (first >= end) return;
  const std::uint64_t last = (end - 1) / word_bits;
  Word mask = ~low_bits(first % word_bits);
  for (std::uint64_t w = first / word_bits; w < last; ++w, mask = ~Word{0}) change(words[w], mask);
  change(words[last], mask & low_bits(end - last * word_bits));
}

constexpr void set_bits(std::span<Word> words, std::uint64_t first, std::uint64_t end) {
  change_bits(words, first, end, [](Word& word, Word mask) { word |= mask; });
}

constexpr void clear_bits(std::span<Word> words, std::uint64_t first, std::uint64_t end) {
  change_bits(words, first, end, [](Word& word, Word mask) { word &= ~mask; });
}

template <class Visit>
constexpr void for_each_set_bit(std::span<const Word> words, Visit visit) {
  for (std::uint64_t w = 0; w < words.size(); ++w) {
    for (Word rest = words[w]; rest != 0; rest &= rest - 1) {
      visit(w * word_bits + static_cast<unsigned>(std::countr_zero(rest)));
    }
  }
}

}  // namespace gamesum
