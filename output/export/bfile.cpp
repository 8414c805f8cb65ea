// An OEIS b-file: a line "n a(n)" for each term of one sequence of integers.
#include <algorithm>
#include <utility>
#include <vector>

#include "graph/model/coordinates.hpp"
#include "output/export/writer.hpp"

namespace gamesum {
namespace {

class BfileWriter final : public Writer {
 public:
  BfileWriter(const Product& game, Column column, TextBuffer& out)
      : game_(game), column_(column), out_(out) {}

  void row(PositionId position, std::uint64_t value) override {
    if (game_.component(0).is_named()) {
      const std::string name = game_.component(0).name(game_.vertex(position, 0));
      if (const auto heap = parse_coordinate(name)) numbered_.emplace_back(*heap, value);
      has_rows_ = true;
    } else {
      write_terms(ranked_coordinates(game_, position), value);
    }
  }

  void end() override {
    if (has_rows_ && numbered_.empty()) {
      throw BadInput("a b-file holds integers, and none of these positions is one; use CSV");
    }
    std::ranges::sort(numbered_);
    for (const auto& [heap, value] : numbered_) write_terms({heap}, value);
  }

 private:
  // P-positions are read by rows from n = 1. Values go by their heap or, in an array, from n = 0.
  void write_terms(const std::vector<std::uint64_t>& coordinates, std::uint64_t value) {
    if (column_ == Column::none) {
      for (const std::uint64_t x : coordinates) out_ << ++terms_ << " " << x << "\n";
    } else {
      out_ << (coordinates.size() == 1 ? coordinates[0] : terms_++) << " " << value << "\n";
    }
  }

  const Product& game_;
  Column column_;
  TextBuffer& out_;
  std::uint64_t terms_ = 0;
  bool has_rows_ = false;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> numbered_;  // names that are integers
};

}  // namespace

std::unique_ptr<Writer> bfile_writer(const Product& game, Column column, TextBuffer& out) {
  for (const Term& term : game.terms()) {
    if (term.component->is_named() && coordinate_count(game) > 1) {
      throw BadInput("a b-file holds integers, and the positions of " + term.notation +
                     " are names; use CSV");
    }
  }
  return std::make_unique<BfileWriter>(game, column, out);
}

}  // namespace gamesum
