// A grade is the multisets with so many heaps and tokens. They are ordered by a recursion:
//
//   grade(h, t) = those with no heap of 1, as grade(h, t - h) with a token more in each heap;
//                 then the others, as grade(h - 1, t - 1) with a heap of 1 added
//
// Adding a heap to two multisets keeps their order. So the members of a grade that have a heap of
// a given size are, in order, the whole grade without it, and one mask relates the two grades'
// bits.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/bits.hpp"

namespace gamesum::splitting {

struct Grade {
  std::uint64_t heaps = 0;
  std::uint64_t tokens = 0;

  [[nodiscard]] std::uint64_t largest_heap() const {
    return heaps == 0 || tokens < heaps ? 0 : tokens - heaps + 1;
  }
  [[nodiscard]] Grade with(std::uint64_t heap) const { return {heaps + 1, tokens + heap}; }
  [[nodiscard]] Grade without(std::uint64_t heap) const { return {heaps - 1, tokens - heap}; }
  [[nodiscard]] Grade lowered() const { return {heaps, tokens - heaps}; }
};

// The sizes of all grades up to one.
class Grades {
 public:
  explicit Grades(Grade last);

  [[nodiscard]] std::size_t count() const { return sizes_.size(); }
  [[nodiscard]] std::size_t index(Grade grade) const { return grade.heaps * row_ + grade.tokens; }
  [[nodiscard]] Grade at(std::size_t index) const { return {index / row_, index % row_}; }
  [[nodiscard]] std::uint64_t size(Grade grade) const { return sizes_[index(grade)]; }

  // A multiset's place in its grade is the sum of this over the starts of its falling list.
  [[nodiscard]] std::uint64_t share(Grade start, std::uint64_t last_heap) const {
    return size({start.heaps, start.tokens - start.heaps * last_heap});
  }

 private:
  std::size_t row_;
  std::vector<std::uint64_t> sizes_;
};

// Moves padded bits between a grade and the one without a heap, which some member must have. Masks
// are kept only for small grades: the recursion cuts a large one into those.
class HeapMasks {
 public:
  explicit HeapMasks(const Grades& grades);

  [[nodiscard]] static double bytes_for(const Grades& grades);

  // to(rest) |= from(rest and the heap)
  void or_without(Grade grade, std::uint64_t heap, std::span<const Word> from,
                  std::span<Word> to) const;

  // to(rest and the heap) |= from(rest)
  void or_with(Grade grade, std::uint64_t heap, std::span<const Word> from,
               std::span<Word> to) const;

 private:
  [[nodiscard]] std::span<const Word> mask(Grade grade, std::uint64_t heap) const;

  template <bool adds_heap>
  void move(Grade grade, std::uint64_t heap, std::span<const Word> from, std::span<Word> to,
            std::uint64_t whole_bit, std::uint64_t rest_bit) const;

  const Grades& grades_;
  std::vector<std::vector<Word>> masks_;  // by grade, and within that by heap
};

}  // namespace gamesum::splitting
