// The choices that the sliced engine has in cutting up a game, and which of them are sound.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "graph/model/box.hpp"
#include "graph/model/product.hpp"
#include "solver/results/layout.hpp"
#include "solver/results/values.hpp"

namespace gamesum::sliced {

// How the moves within a row are resolved, once all other moves have been.
// Checkpoints record these by number, so a new one goes last.
enum class RowMethod : std::uint8_t {
  unblocked,   // no move stays within a row, unless all other terms are stuck
  first_free,  // a Nim heap: only the first unblocked position is P
  sieve,       // any heap: each P-position blocks those that move to it
  pull,        // a digraph: each position looks at its successors
  lanes,       // a batch of independent rows at once, with their bits transposed
  bytes,       // the same for a heap, with only their bytes transposed
  sheets,      // a short Nim heap, together with the moves of a second one across its rows
};

struct RowChoice {
  std::vector<std::size_t> axes;  // of the product
  RowMethod method = RowMethod::sieve;
  std::uint64_t segment_words = 0;  // if not 0, a batch takes segments this long, not whole rows
  std::uint64_t cut_unit = 0;       // if not 0, the row may be cut at multiples of this many bits
  std::optional<std::size_t> sheet_axis;  // the second heap: the last outer axis, and never cut
};

inline constexpr std::uint64_t most_sheet_row_words = 8;

struct Shape {
  RowChoice row;
  std::vector<std::size_t> outer;      // the other axes of more than one position, outermost first
  std::vector<std::uint64_t> extents;  // of a slab: by outer axis, and last the row's

  // A checkpoint keeps the circuit that it began with. In version 1 every take is a tap, moves in
  // several terms have a plane for every number of terms, of use or not, and sheets have few
  // running ORs.
  std::uint64_t circuit_version = 2;

  // For values the row is a side of the sheets, or else a graph whose method is `pull`.
  Measure measure = Measure::outcome;
};

// The box that an axis belongs to, if any, and which of its axes it is.
struct BoxAxis {
  const Box* box = nullptr;
  std::size_t index = 0;
};

[[nodiscard]] BoxAxis box_axis(const Product& game, std::size_t axis);
[[nodiscard]] bool is_pass(const Product& game, std::size_t axis);

// Whether there are several terms, and a move is made in all that have one.
[[nodiscard]] bool is_continued(const Product& game);

// For the row's resolver, or for a graph's moves together with those of other terms.
[[nodiscard]] bool uses_lanes(const Product& game, const RowChoice& row);

// Whether any number can be taken from a heap.
[[nodiscard]] bool is_nim(const BoxRule& heap);

// Whether an axis is a whole term, and such a heap.
[[nodiscard]] bool is_nim_heap(const Product& game, std::size_t axis);

// Whether a move of the box, or the first of a ray, passes the test.
[[nodiscard]] bool any_move_of(const Box& box,
                               FunctionRef<bool(std::span<const std::int64_t>)> test);

// Whether some move raises this coordinate. Such an axis is never cut, or slabs would wait for
// each other; and it follows the other outer axes, so that rows still depend on earlier rows.
[[nodiscard]] bool has_rising_move(const Product& game, std::size_t axis);

// Whether slabs of this row must leave an outer axis whole.
[[nodiscard]] bool stays_whole(const Product& game, const RowChoice& row, std::size_t axis);

// Whether a row is so few Nim heaps that each keeps a running OR of the columns.
[[nodiscard]] bool has_column_running_ors(const Product& game, const RowChoice& row);
// In a row of more heaps most are tiny, and their moves are cheaper one by one.
inline constexpr std::uint64_t most_heaps_with_running_ors = 4;

// The game that is played on one axis while all others stand still.
[[nodiscard]] Term term_along(const Product& game, std::size_t axis);

// The game that is played within a row.
[[nodiscard]] Product row_game(const Product& game, const RowChoice& row);

// Empty if the engine cannot take the game.
[[nodiscard]] std::vector<RowChoice> row_choices(const Product& game);

// The smallest slab for a row. The pass must keep its extent of 1; any other may grow.
[[nodiscard]] Shape smallest_shape(const Product& game, const RowChoice& row);

// Whether a shape whose row is one of the choices can be labelled.
[[nodiscard]] bool is_sound(const Product& game, const Shape& shape);

[[nodiscard]] std::uint64_t row_size(const Product& game, const RowChoice& row);
[[nodiscard]] Layout layout_of(const Product& game, const Shape& shape);

}  // namespace gamesum::sliced
