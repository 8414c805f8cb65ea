// The positions without a move, where the rules of play differ from "P unless blocked". Under
// misere play they are blocked. With a pass they are unblocked, as the pass is not open there.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/sliced/plan/plan.hpp"

namespace gamesum::sliced {

class Sinks {
 public:
  explicit Sinks(const Plan& plan);

  // Corrects a slab's blocked bits, once all that other slabs contribute is in. False if it
  // has left them alone.
  bool correct(const Blocks& blocks, std::span<Word> blocked) const;

 private:
  struct Search {
    const Blocks& blocks;
    std::span<Word> blocked;
    std::vector<Blocks> stuck;  // by outer dimension: the coordinates with no move along it alone
    Blocks at;
    std::vector<Word> stuck_in_row;
  };

  [[nodiscard]] Blocks stuck_coordinates(std::size_t d, std::uint64_t block) const;
  [[nodiscard]] std::vector<Word> stuck_in_row(std::uint64_t block) const;
  void correct_rows(Search& search, std::size_t d, std::uint64_t offset) const;
  void correct_row(const Search& search, std::span<Word> row) const;

  const Plan& plan_;
  std::vector<Term> alone_;       // by outer dimension: the game along it; none for the pass
  std::vector<Shift> diagonals_;  // the moves along several dimensions
  std::vector<Word> graph_row_;   // the stuck positions of a row that is not one heap
  std::uint64_t least_take_ = 0;  // of a row that is
};

}  // namespace gamesum::sliced
