#include "solver/splitting/grades.hpp"

#include <algorithm>

#include "base/words_simd.hpp"
#include "solver/splitting/masked_simd.hpp"

namespace gamesum::splitting {
namespace {

constexpr std::uint64_t largest_masked = 2048;

std::uint64_t mask_words(const Grades& grades, Grade grade) {
  const std::uint64_t size = grades.size(grade);
  return size > largest_masked ? 0 : grade.largest_heap() * words_for(size);
}

}  // namespace

// A grade that no position of the game has can be too large to count.
Grades::Grades(Grade last) : row_(last.tokens + 1), sizes_((last.heaps + 1) * row_) {
  sizes_[0] = 1;
  for (std::size_t g = row_; g < count(); ++g) {
    const Grade grade = at(g);
    if (grade.largest_heap() == 0) continue;
    const std::uint64_t with_one = size(grade.without(1));
    sizes_[g] = with_one + std::min(size(grade.lowered()), UINT64_MAX - with_one);
  }
}

HeapMasks::HeapMasks(const Grades& grades) : grades_(grades), masks_(grades.count()) {
  for (std::size_t g = 0; g < grades.count(); ++g) {
    const Grade grade = grades.at(g);
    masks_[g].resize(mask_words(grades, grade));
    if (masks_[g].empty()) continue;
    const std::uint64_t size = grades.size(grade);
    const std::uint64_t with_no_one = grades.size(grade.lowered());
    const auto copy = [&](std::uint64_t heap, std::uint64_t bit, Grade part,
                          std::uint64_t its_heap) {
      if (its_heap > part.largest_heap()) return;
      or_bits({&masks_[g][(heap - 1) * words_for(size)], bit}, {mask(part, its_heap).data()},
              grades.size(part));
    };
    set_bits(masks_[g], with_no_one, size);
    for (std::uint64_t heap = 2; heap <= grade.largest_heap(); ++heap) {
      copy(heap, 0, grade.lowered(), heap - 1);
      copy(heap, with_no_one, grade.without(1), heap);
    }
  }
}

double HeapMasks::bytes_for(const Grades& grades) {
  constexpr std::uint64_t words_for_a_vector = 6;
  std::uint64_t words = 0;
  for (std::size_t g = 0; g < grades.count(); ++g) {
    words += words_for_a_vector + mask_words(grades, grades.at(g));
  }
  return static_cast<double>(words * sizeof(Word));
}

std::span<const Word> HeapMasks::mask(Grade grade, std::uint64_t heap) const {
  const std::uint64_t words = words_for(grades_.size(grade));
  return std::span(masks_[grades_.index(grade)]).subspan((heap - 1) * words, words);
}

template <bool adds_heap>
void HeapMasks::move(Grade grade, std::uint64_t heap, std::span<const Word> from,
                     std::span<Word> to, std::uint64_t whole_bit, std::uint64_t rest_bit) const {
  for (; heap > 1 && grades_.size(grade) > largest_masked; grade = grade.without(1)) {
    const Grade lowered = grade.lowered();
    if (heap - 1 <= lowered.largest_heap()) {
      move<adds_heap>(lowered, heap - 1, from, to, whole_bit, rest_bit);
      rest_bit += grades_.size(lowered.without(heap - 1));
    }
    whole_bit += grades_.size(lowered);
  }
  if (heap == 1) whole_bit += grades_.size(grade.lowered());
  const std::uint64_t from_bit = adds_heap ? rest_bit : whole_bit;
  const std::uint64_t to_bit = adds_heap ? whole_bit : rest_bit;
  if (heap == 1) {
    or_bits({to.data(), to_bit}, {from.data(), from_bit}, grades_.size(grade.without(1)));
  } else {
    (adds_heap ? or_deposited : or_extracted)(mask(grade, heap), from, from_bit, to, to_bit);
  }
}

void HeapMasks::or_without(Grade grade, std::uint64_t heap, std::span<const Word> from,
                           std::span<Word> to) const {
  move<false>(grade, heap, from, to, 0, 0);
}

void HeapMasks::or_with(Grade grade, std::uint64_t heap, std::span<const Word> from,
                        std::span<Word> to) const {
  move<true>(grade, heap, from, to, 0, 0);
}

}  // namespace gamesum::splitting
