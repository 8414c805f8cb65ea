#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/memory/pages.hpp"
#include "graph/families/splitting_game.hpp"
#include "solver/engine/layers.hpp"
#include "solver/splitting/grades.hpp"

namespace gamesum::splitting {

// A value for each multiset in each layer, grade after grade. It is sliced into bits: a word for
// each bit of 64 values. An outcome is one bit, set for N. All start as 0.
class GradedTable {
 public:
  GradedTable(const Layers& layers, const Grades& grades);

  [[nodiscard]] static double bytes_for(const Layers& layers, const Grades& grades);

  [[nodiscard]] std::span<const Word> words() const { return pages_.words(); }
  [[nodiscard]] std::span<Word> words() { return pages_.words(); }

  // ORs in the members with a value, and says whether there are any. Bits past the last are spoilt.
  bool or_equal(Grade grade, std::size_t layer, std::uint64_t value, std::span<Word> to) const;
  void assign(Grade grade, std::size_t layer, std::uint64_t value, std::span<const Word> members);

  void spell_out(Layers::Draft& draft) const;

 private:
  // The first ways to finish a list, in order: all those with no further heap above `largest`.
  struct Endings {
    std::uint64_t largest = 0;
    std::vector<std::uint64_t> places;  // in a layer, less the shares of the list's start
  };

  void list_endings(Grade start);

  // The first slice of the 64 values around a place.
  [[nodiscard]] std::uint64_t word_of(std::size_t layer, std::uint64_t place) const {
    return (layer * firsts_.back() + place) / word_bits * value_bits_;
  }

  // Calls visit(share, endings) for the multisets from `first` up to `end`, in order. Their places
  // are the share plus each of the endings.
  void for_each_run(std::uint64_t first, std::uint64_t end, const auto& visit) const;

  const Splitting& game_;
  const Grades& grades_;
  unsigned value_bits_;
  std::vector<std::uint64_t> firsts_;  // each grade's place in a layer, and then a layer's end
  std::vector<Endings> endings_;       // by the grade of a list's start
  Pages pages_;
};

}  // namespace gamesum::splitting
