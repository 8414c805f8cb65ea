// The sieve is quick where rows are few and long. A tall bar is therefore sieved on its side: it is
// the same digraph, with each board numbered by its columns.
#include "solver/chomp/chomp.hpp"

#include <algorithm>
#include <vector>

#include "graph/families/chomp.hpp"
#include "solver/chomp/sieve.hpp"

namespace gamesum {
namespace {

const Chomp& chomp_of(const Product& game) { return dynamic_cast<const Chomp&>(game.component(0)); }

// What a column of each height adds to a board's vertex: entry column * (rows + 1) + height.
std::vector<std::uint64_t> column_shares(const Chomp& bar) {
  std::vector<std::uint64_t> shares;
  shares.reserve(bar.columns() * (bar.rows() + 1));
  for (std::uint64_t column = 0; column < bar.columns(); ++column) {
    shares.push_back(0);
    for (std::size_t row = 0; row < bar.rows(); ++row) {
      shares.push_back(shares.back() + bar.boards_below(row, column + 1) -
                       bar.boards_below(row, column));
    }
  }
  return shares;
}

void label_on_its_side(const Chomp& bar, bool misere, const Resources& resources, BitTable& table) {
  const std::vector<std::uint64_t> shares = column_shares(bar);
  const auto set_p = [&](std::span<const std::uint64_t> heights) {
    std::uint64_t below = 0;
    for (std::size_t column = 0; column < heights.size(); ++column) {
      below += shares[column * (bar.rows() + 1) + heights[column]];
    }
    table.set_p(PositionId{below - 1});
  };
  sieve_chomp(Chomp(bar.columns(), bar.rows()), misere, resources, set_p);
}

}  // namespace

bool is_lone_chomp(const Product& game) {
  return game.terms().size() == 1 && !game.has_pass() && game.terms_per_move().least == 1 &&
         dynamic_cast<const Chomp*>(&game.component(0)) != nullptr;
}

double lone_chomp_bytes(const Product& game) {
  const Chomp& bar = chomp_of(game);
  const auto [shorter, longer] = std::minmax<std::uint64_t>({bar.rows(), bar.columns()});
  const double side_tables =
      bar.rows() > bar.columns() ? 2 * static_cast<double>(shorter * longer) * sizeof(Word) : 0;
  return BitTable::bytes_for(game.size()) + chomp_sieve_bytes(shorter, longer) + side_tables;
}

BitTable label_lone_chomp(const Product& game, const Resources& resources) {
  resources.require(lone_chomp_bytes(game), "the table of Chomp");
  const Chomp& bar = chomp_of(game);
  BitTable table(game.size());
  if (bar.rows() > bar.columns()) {
    label_on_its_side(bar, game.play().misere, resources, table);
  } else {
    sieve_chomp(bar, game.play().misere, resources, [&](std::span<const std::uint64_t> lengths) {
      table.set_p(PositionId{bar.vertex_of(lengths)});
    });
  }
  return table;
}

}  // namespace gamesum
