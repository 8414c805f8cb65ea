// The sieve's running ORs, with a cell for each bit. A cell sums up the values that the bites in
// one row reach, so a board costs a look at each row and not at each move. Boards come in order, so
// each row steps through its cells, and starts again when its length changes.
#include "solver/chomp/valuer.hpp"

#include <algorithm>

namespace gamesum::chomp {
namespace {

// A cell is a set of values. Only the words up to the least absent one are read.
struct GrundyCells {
  static Word at_sink(bool misere) { return misere ? 1 : 0; }
  static void add(Word* cell, Word value, bool /*misere*/) {
    cell[value / word_bits] |= Word{1} << value % word_bits;
  }
  static Word value(const Word* first, std::span<Word* const> others) {
    for (std::uint64_t w = 0;; ++w) {
      Word reached = first[w];
      for (const Word* cell : others) reached |= cell[w];
      if (~reached != 0) return w * word_bits + static_cast<unsigned>(std::countr_one(reached));
    }
  }
};

// A cell is the best move, coded so that it is the greatest: a win as ~remoteness, a loss as it is.
struct RemotenessCells {
  static Word at_sink(bool /*misere*/) { return 0; }
  static void add(Word* cell, Word value, bool misere) {
    *cell = std::max(*cell, value % 2 == (misere ? 1 : 0) ? ~value : value);
  }
  static Word value(const Word* first, std::span<Word* const> others) {
    Word best = *first;
    for (const Word* cell : others) best = std::max(best, *cell);
    return std::min(best, ~best) + 1;
  }
};

}  // namespace

std::uint64_t cell_bits(const Layers& layers) {
  if (layers.measure() == Measure::outcome) return 1;
  return word_bits *
         (layers.measure() == Measure::grundy ? words_for(layers.value_bound() + 1) : 1);
}

Valuer::Valuer(const Layers& layers, const Chomp& bar, Tile tile)
    : layers_(layers),
      bar_(bar),
      tile_(tile),
      first_board_(tile.first_board(bar)),
      cell_words_(cell_bits(layers) / word_bits),
      ors_(bar.rows()),
      from_below_(cell_words_) {
  for (std::size_t row = tile.head.size() + 1; row < bar.rows(); ++row) {
    ors_[row] = own_ors_.emplace_back(tails(bar, row, tile.most) * cell_words_).data();
  }
}

std::span<const Layers::Value> Valuer::next_layer(std::span<const std::span<Word>> ors) {
  std::ranges::transform(ors, ors_.begin(), [](std::span<Word> cells) { return cells.data(); });
  cells_ = ors_;
  values_.emplace_back();
  if (layers_.measure() == Measure::grundy) {
    walk<GrundyCells>(tile_.head.size(), tile_.least, tile_.most);
  } else {
    walk<RemotenessCells>(tile_.head.size(), tile_.least, tile_.most);
  }
  return values_.back();
}

template <class Rule>
void Valuer::walk(std::size_t row, std::uint64_t least, std::uint64_t most) {
  Word* const cells = ors_[row];
  if (least == 0) std::fill_n(cells, cell_words_, 0);
  for (std::uint64_t length = least; length <= most; ++length) {
    cells_[row] = cells;
    if (row + 1 == bar_.rows()) {
      value_board<Rule>();
      continue;
    }
    if (length > 0) {
      Word* const old_end = cells + tails(bar_, row, length - 1) * cell_words_;
      for_each_copy(bar_, row + 1, length, [&](std::uint64_t count, std::uint64_t offset) {
        std::copy(old_end - count * cell_words_, old_end, old_end + offset * cell_words_);
      });
    }
    walk<Rule>(row + 1, 0, length);
  }
}

// Board 0 is empty, so no position, and board 1 is the sink.
template <class Rule>
void Valuer::value_board() {
  const std::size_t layer = values_.size() - 1;
  const std::uint64_t place = values_.back().size();
  const std::uint64_t board = first_board_ + place;
  const bool misere = layers_.game().play().misere;
  if (layer > 0) std::ranges::fill(from_below_, 0);
  for (const std::uint32_t lower : layers_.below(layer)) {
    Rule::add(from_below_.data(), values_[lower][place], misere);
  }
  if (layers_.passes_unless_sink(layer))
    Rule::add(from_below_.data(), values_[layer - 1][place], misere);

  const bool ends_play = board <= 1 && layers_.below(layer).empty();
  const Word value = ends_play ? Rule::at_sink(misere) : Rule::value(from_below_.data(), cells_);
  values_.back().push_back(static_cast<Layers::Value>(value));
  const std::uint64_t step = cell_words_;
  for (Word*& cell : cells_) {
    if (board > 0) Rule::add(cell, value, misere);
    cell += step;
  }
}

}  // namespace gamesum::chomp
