// A game of one's own: take one token, or half of the heap, rounded down. It is played beside a
// heap of Nim, and whoever makes the last move loses.
#include <gamesum/gamesum.hpp>
#include <iostream>

int main() {
  using gamesum::Game;
  const Game halving = Game::from_moves("halving", 1000, [](std::int64_t heap) {
    std::vector<std::int64_t> moves;
    if (heap >= 1) moves.push_back(heap - 1);
    if (heap >= 2) moves.push_back(heap - heap / 2);
    return moves;
  });
  const Game game = (halving + Game::parse("nim(5)")).with({.misere = true});

  const gamesum::Solution solution = gamesum::solve(game);
  std::cout << solution.p_positions << " of " << game.positions() << " positions are P\n";
  for (const gamesum::Position& move : solution.start.winning_moves) {
    std::cout << "win by moving to " << std::get<std::string>(move[0]) << ", "
              << std::get<std::int64_t>(move[1]) << '\n';
  }
}
