// Operations on long runs of bits, on the widest vectors that the processor has.
#pragma once

#include <cstdint>
#include <span>

#include "base/bits.hpp"

namespace gamesum {

// Runs of bits that start at `first_bit` of words that are `stride` words apart.
template <class WordType>
struct BitRuns {
  WordType* words = nullptr;
  std::uint64_t first_bit = 0;
  std::uint64_t stride = 0;
};

// ORs `runs` runs of `length` bits into others. It touches no word outside them.
void or_bits(BitRuns<Word> to, BitRuns<const Word> from, std::uint64_t length,
             std::uint64_t runs = 1);

[[nodiscard]] std::uint64_t count_ones(std::span<const Word> words);

// The first word that is not `skipped`, or words.size().
[[nodiscard]] std::uint64_t first_word_unlike(std::span<const Word> words, Word skipped);

// The instruction set that is in use, such as "AVX2".
[[nodiscard]] const char* vector_target();

}  // namespace gamesum
