// Words that start at any bit. Each access touches the word after the one that holds that bit.
#pragma once

#include "base/bits.hpp"

namespace gamesum {

// Room for so many bits, and for accesses that start at any of them or just past them.
[[nodiscard]] constexpr std::uint64_t padded_words_for(std::uint64_t bits) {
  return words_for(bits) + 2;
}

[[nodiscard]] constexpr Word word_from_bit(std::span<const Word> words, std::uint64_t bit) {
  const std::uint64_t shift = bit % word_bits;
  return words[bit / word_bits] >> shift | words[bit / word_bits + 1] << 1 << (63 - shift);
}

constexpr void or_word_from_bit(std::span<Word> words, std::uint64_t bit, Word word) {
  const std::uint64_t shift = bit % word_bits;
  words[bit / word_bits] |= word << shift;
  words[bit / word_bits + 1] |= word >> 1 >> (63 - shift);
}

}  // namespace gamesum
