// The compounds are spelt out afresh, not taken from Product. The first term is always applied to
// the cells themselves, so nothing else needs its earlier layers.
#include "lab/verify/options.hpp"

#include <algorithm>
#include <utility>

#include "graph/model/box.hpp"

namespace gamesum {
namespace {

std::vector<TermMoves> moves_of_terms(const Product& game, Join join, std::uint64_t cell_bits,
                                      FunctionRef<void()> poll) {
  std::vector<TermMoves> terms;
  for (std::size_t term = 0; term < game.terms().size(); ++term)
    terms.push_back({game.component(term), join, game.stride(term) * cell_bits, poll});
  return terms;
}

}  // namespace

Options::Options(const Product& game, std::uint64_t reach, Join join, std::uint64_t cell_bits,
                 FunctionRef<void()> poll)
    : game_(game),
      terms_(moves_of_terms(game, join, cell_bits, poll)),
      leading_(terms_[0], reach),
      leading_anywhere_(terms_[0], reach) {}

std::size_t Options::tables_held(const Product& game, bool in_one_piece) {
  const bool is_continued = game.play().compound == Compound::continued;
  const Box* const box = game.component(0).box();
  const std::size_t pasts = (is_continued ? 2 : 1) * (box ? 1 + box->rule().rays.size() : 1);
  const std::size_t for_a_term = in_one_piece ? 1 : 4 + pasts;
  return for_a_term +
         (is_continued ? 5 : std::min(game.terms_per_move().most, game.terms().size()));
}

void Options::add(std::size_t term, LeadingTerm& leading, const Bits& targets, Bits& sources,
                  std::uint64_t bits) const {
  term == 0 ? leading.add_next(targets, sources, bits) : terms_[term].add(targets, sources, bits);
}

Bits Options::in_all_that_can(const Bits& cells, std::uint64_t bits) {
  const Bits all(cells.size(), ~Word{0});
  Bits some_term_moves(cells.size());
  Bits reach = cells;
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    Bits can_move(cells.size());
    Bits moves_on(cells.size());
    add(term, leading_anywhere_, all, can_move, bits);
    add(term, leading_, reach, moves_on, bits);
    for (std::size_t w = 0; w < cells.size(); ++w) {
      reach[w] = moves_on[w] | (reach[w] & ~can_move[w]);
      some_term_moves[w] |= can_move[w];
    }
  }
  for (std::size_t w = 0; w < cells.size(); ++w) reach[w] &= some_term_moves[w];
  return reach;
}

Bits Options::of_next(const Bits& cells, std::uint64_t bits) {
  if (game_.play().compound == Compound::continued) return in_all_that_can(cells, bits);
  const auto [least, most] = game_.terms_per_move();
  if (least > terms_.size()) return Bits(cells.size());

  // by_count[j] is what a move in exactly j + 1 of the terms so far reaches.
  std::vector<Bits> by_count;
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    if (by_count.size() < most) by_count.emplace_back(cells.size());
    for (std::size_t j = by_count.size(); j-- > 0;)
      add(term, leading_, j == 0 ? cells : by_count[j - 1], by_count[j], bits);
  }
  for (std::size_t j = least; j < most; ++j)
    join_range(terms_[0].join, by_count[least - 1], 0, by_count[j], 0, bits);
  return std::move(by_count[least - 1]);
}

}  // namespace gamesum
