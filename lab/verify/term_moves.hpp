// Follows one term's moves backwards through a table that has a cell of bits for each position.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/bits.hpp"
#include "base/function_ref.hpp"
#include "graph/model/component.hpp"

namespace gamesum {

using Bits = std::vector<Word>;

// How two cells become one. Either way, a cell of zeros changes nothing.
enum class Join : std::uint8_t {
  any_bit,
  greatest,  // of numbers of 32 bits
};

// Joins `count` bits of `bits`, from bit `from` on, into those from `to` on, in rising order.
void join_range(Join join, std::span<Word> into, std::uint64_t to, std::span<const Word> bits,
                std::uint64_t from, std::uint64_t count);

struct TermMoves {
  const Component& component;
  Join join;
  std::uint64_t stride;  // in bits, from one vertex to the next
  FunctionRef<void()> poll;

  // Joins into each cell of `sources` those of `targets` that a move in this term reaches. Both
  // have so many `bits`, which cover the term's vertices a whole number of times.
  void add(const Bits& targets, Bits& sources, std::uint64_t bits) const;
};

// The most significant term, of a table that comes a few layers at a time. A layer is one value of
// the term's first axis.
class LeadingTerm {
 public:
  // How many layers back it must remember. A ray carries all that lies further.
  [[nodiscard]] static std::uint64_t reach_of(const Component& component);
  [[nodiscard]] static std::uint64_t layers_of(const Component& component);

  LeadingTerm(const TermMoves& moves, std::uint64_t reach) : moves_(moves), reach_(reach) {}

  // As TermMoves::add, for the next layers. Only the last call may have fewer than the reach.
  void add_next(const Bits& targets, Bits& sources, std::uint64_t bits);

 private:
  TermMoves moves_;
  std::uint64_t reach_;
  std::uint64_t done_ = 0;   // layers
  std::vector<Bits> pasts_;  // the last layers of the targets, then of each ray's reach
  Bits longer_;              // these two are only kept so that their memory is touched once
  Bits reached_;
};

}  // namespace gamesum
