// A game's moves as ORs of shifted bit arrays. A channel holds one bit per position:
//
//   channel(x) = OR over its taps of source(x - shift)
//
// Channel 0 is "blocked: some move reaches a P-position" until its row is resolved, and P from
// then on. A ray is a channel that taps itself, a running OR, so it costs one OR however long it
// is. Moves in several terms go through a channel per term and number of terms moved so far.
//
// Of a Nim heap's running OR only the latest slice is ever read, so in a plain sum that alone is
// stored, as a tally. Each cell reads its place in the tally, and then ORs its P-positions into it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/sliced/geometry.hpp"

namespace gamesum::sliced {

inline constexpr std::size_t p_channel = 0;

struct Offset {
  std::size_t dimension = 0;
  std::int64_t distance = 0;
};

// The non-zero entries of a move, by rising dimension.
using Shift = std::vector<Offset>;

enum class TapKind : std::uint8_t {
  shift,
  arcs,       // those of `graph`, along shift[0].dimension
  all_lower,  // along shift[0].dimension; earlier slabs come as one slice, the OR of all of theirs
};

struct Tap {
  std::size_t source = p_channel;
  Shift shift;
  TapKind kind = TapKind::shift;
  const Component* graph = nullptr;
};

struct Channel {
  std::vector<Tap> taps;
  std::uint64_t row_step = 0;  // if not 0, a running OR along the row, with this step
};

// Its channel has no taps, is not in the circuit's order, and is one slice thick in `dimension`.
struct Tally {
  std::size_t channel = 0;
  std::size_t dimension = 0;
};

struct Circuit {
  std::vector<Channel> channels;
  std::vector<Tally> tallies;
  std::vector<std::uint64_t> starts;  // by channel, its first word in a slab; last, their end
  std::vector<std::size_t> order;     // a channel taps its own row only in channels before it here
  std::optional<std::size_t> seen;    // where a Nim row is cut: "the row has had its P-position"

  // The dimension along which a channel is a tally, if it is one.
  [[nodiscard]] std::optional<std::size_t> tally_dimension(std::size_t channel) const;

  template <class W>
  [[nodiscard]] std::span<W> words_of(std::size_t channel, std::span<W> slab) const {
    return slab.subspan(starts[channel], starts[channel + 1] - starts[channel]);
  }
};

[[nodiscard]] Circuit build_circuit(const Product& game, const Shape& shape,
                                    const Geometry& geometry);

// A move of the box whose first axis is `first_axis`.
[[nodiscard]] Shift shift_of(std::span<const std::int64_t> move, std::size_t first_axis,
                             const Geometry& geometry);

// In a slab this thin a Nim heap's moves are cheaper one by one than through a tally or running OR.
inline constexpr std::uint64_t thickest_without_running_or = 8;

// Further Nim heaps keep their whole running OR. Sheets take as many as the registers can follow.
[[nodiscard]] std::size_t most_tallies(const Product& game, const RowChoice& row);
inline constexpr std::size_t most_sheet_tallies = 3;

// Along an axis this short even the one slice for all earlier slabs saves nothing.
inline constexpr std::uint64_t longest_unrolled_ray = 3;

}  // namespace gamesum::sliced
