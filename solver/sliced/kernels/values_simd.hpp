// Labels a skewed sheet with Grundy values or remoteness, an anti-diagonal at a time. Plane 0 holds
// each value as a code, and the other planes joins of codes; 0 is the join of none.
//
//                 code                                             join
//   remoteness    1 + r at an N-position, ~r at a P-position       max: the mover's best
//   Grundy        bit g in the first bracket, past it top bit + g   OR: the set of values
//
// Grundy values take a pass for every few brackets. Until its own, a position has the top bit
// alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/bits.hpp"
#include "gamesum/play.hpp"
#include "solver/results/values.hpp"

namespace gamesum::sliced {

template <class Cell>
inline constexpr Cell top_bit = Cell{1} << (8 * sizeof(Cell) - 1);

// A running join. Each position reads its line's cell, and then joins its own value to it.
template <class Cell>
struct Lines {
  Cell* cells = nullptr;
  const std::int64_t* diagonals = nullptr;  // by x + y, where y = 0 lies
  std::uint64_t bracket_cells = 0;
  Cell* diagonal = nullptr;  // the kernel's own

  [[nodiscard]] Cell* at(std::uint64_t y, std::uint64_t brackets_on) const {
    return diagonal + brackets_on * bracket_cells + y;
  }
};

inline constexpr std::size_t joins_at_once = 4;

// The pointers are to what position (0, 0) writes and reads.
template <class Cell>
struct SheetPlane {
  Cell* cells = nullptr;
  std::vector<const Cell*> codes;
  std::vector<const Cell*>
      joins;  // a multiple of `joins_at_once`; and codes that are joins as they stand
  std::span<Lines<Cell>> lines;
  const Cell* expired = nullptr;  // codes
  bool is_link = false;
  const Cell* link_before = nullptr;  // null for the first
};

template <class Cell>
struct Sheet {
  Measure measure = Measure::grundy;
  bool misere = false;
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  std::uint64_t pitch = 0;
  std::vector<SheetPlane<Cell>> planes;
  std::vector<Lines<Cell>> lines;  // of all planes
  std::span<const std::uint32_t> row_arcs;
  Cell* scratch = nullptr;            // a vector for each x and 32 more, or a row
  Lines<Cell> no_lines;               // all 0
  const Cell* passed = nullptr;       // the codes after a pass, if it is unused
  std::uint64_t first_free_pass = 0;  // before this x + y, only those with another move may pass
};

// Rows along y. `p` must be 0.
template <class Cell>
struct Unskewed {
  Cell* values = nullptr;
  Word* p = nullptr;
  std::uint64_t row_words = 0;
};

// Labels the first bracket, or some later ones; several only if plane 0 is the only one. Returns
// whether some position's value lies past them.
template <class Cell>
[[nodiscard]] bool label_brackets(Sheet<Cell>& sheet, std::uint64_t first, std::uint64_t count);

template <class Cell>
void unskew(Sheet<Cell>& sheet, const Unskewed<Cell>& rows);

}  // namespace gamesum::sliced
