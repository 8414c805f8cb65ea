#pragma once

#include <cstdint>

namespace gamesum {

// N: the next player, who is to move, wins. P: the previous player wins.
enum class Outcome : std::uint8_t { n, p };

// When the game's one pass may be played.
enum class Pass : std::uint8_t {
  none,
  unless_sink,  // wherever the game without it has a move
  nonzero,      // wherever some coordinate is not 0; heaps and boxes only
};

// In which terms of a sum one move is made.
enum class Compound : std::uint8_t {
  disjunctive,  // one
  selective,    // any non-empty set
  conjunctive,  // all
  continued,    // all that have a move
  moore,        // 1 to `Play::k`
  exact,        // exactly `Play::k`
};

// The rules of play. The default is the ordinary sum, where whoever cannot move loses.
struct Play {
  bool misere = false;
  Pass pass = Pass::none;
  Compound compound = Compound::disjunctive;
  std::uint32_t k = 0;

  friend bool operator==(const Play&, const Play&) = default;
};

}  // namespace gamesum
