// The rule, read as an equation between sets of positions: with Pre(S) the positions that have a
// move into S, the P-positions are those outside Pre(P), less the sinks under misère play. Nothing
// is labelled here and no order of positions matters: the right side is computed from the claimed
// table, and compared with it. The rules of play are spelt out afresh, not taken from Product.
#include "lab/verify/verify.hpp"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "lab/verify/term_moves.hpp"

namespace gamesum {
namespace {

using PositionSet = BitTable;

// Its bits past the last position are set too. No true position has a move to them.
PositionSet all_positions(const Product& game) {
  PositionSet all(game.size());
  std::ranges::fill(all.words(), ~Word{0});
  return all;
}

// Pre(target) where a move is made in every term that has one.
PositionSet continued_into(const Product& game, const PositionSet& target,
                           const Resources& resources) {
  const PositionSet all = all_positions(game);
  PositionSet some_term_moves(game.size());
  PositionSet reach(game.size());
  std::ranges::copy(target.words(), reach.words().begin());
  for (std::size_t term = 0; term < game.terms().size(); ++term) {
    PositionSet can_move(game.size());
    PositionSet moves_on(game.size());
    add_term_predecessors(game, term, all, can_move, resources);
    add_term_predecessors(game, term, reach, moves_on, resources);
    for (std::size_t w = 0; w < all.words().size(); ++w) {
      reach.words()[w] = moves_on.words()[w] | (reach.words()[w] & ~can_move.words()[w]);
      some_term_moves.words()[w] |= can_move.words()[w];
    }
  }
  for (std::size_t w = 0; w < all.words().size(); ++w) {
    reach.words()[w] &= some_term_moves.words()[w];
  }
  return reach;
}

// Pre(target), leaving the pass aside.
PositionSet predecessors(const Product& game, const PositionSet& target,
                         const Resources& resources) {
  if (game.play().compound == Compound::continued) return continued_into(game, target, resources);
  const auto [least, most] = game.terms_per_move();
  if (least > game.terms().size()) return PositionSet(game.size());

  // by_count[j] reaches the target by a move in exactly j + 1 of the terms so far.
  std::vector<PositionSet> by_count;
  for (std::size_t term = 0; term < game.terms().size(); ++term) {
    if (by_count.size() < most) by_count.emplace_back(game.size());
    for (std::size_t j = by_count.size(); j-- > 0;) {
      add_term_predecessors(game, term, j == 0 ? target : by_count[j - 1], by_count[j], resources);
    }
  }
  PositionSet& any = by_count[least - 1];
  for (std::size_t j = least; j < most; ++j) {
    for (std::size_t w = 0; w < any.words().size(); ++w) any.words()[w] |= by_count[j].words()[w];
  }
  return std::move(any);
}

bool sinks_matter(const Play& play) { return play.misere || play.pass == Pass::unless_sink; }

// The pass is unused at the odd positions, and leads to the position just below.
Word may_pass(Pass pass, std::size_t word, Word has_move) {
  constexpr Word odd = 0xAAAA'AAAA'AAAA'AAAA;
  constexpr Word all_heaps_empty = 0b10;
  if (pass == Pass::unless_sink) return odd & has_move;
  if (pass == Pass::nonzero) return word == 0 ? odd & ~all_heaps_empty : odd;
  return 0;
}

}  // namespace

BitTable find_violations(const Product& game, const BitTable& claimed, const Resources& resources) {
  resources.require(verify_bytes(game), "verifying this game");
  std::optional<PositionSet> movable;
  if (sinks_matter(game.play())) movable = predecessors(game, all_positions(game), resources);
  PositionSet result = predecessors(game, claimed, resources);

  for (std::size_t w = 0; w < claimed.words().size(); ++w) {
    const Word p = claimed.words()[w];
    const Word has_move = movable ? movable->words()[w] : 0;
    const Word passes = may_pass(game.play().pass, w, has_move);
    const Word reaches_p = result.words()[w] | (passes & p << 1);
    const Word misere_sink = game.play().misere ? ~(has_move | passes) : 0;
    const Word must_be_p = ~reaches_p & ~misere_sink;
    result.words()[w] = (p ^ must_be_p) & low_bits(game.size() - w * word_bits);
  }
  return result;
}

double verify_bytes(const Product& game) {
  const std::size_t for_a_compound =
      game.play().compound == Compound::continued
          ? 5
          : std::min(game.terms_per_move().most, game.terms().size());
  const std::size_t for_rays = 1;
  const std::size_t for_sinks = sinks_matter(game.play()) ? 1 : 0;
  return static_cast<double>(for_a_compound + for_rays + for_sinks) *
         BitTable::bytes_for(game.size());
}

}  // namespace gamesum
