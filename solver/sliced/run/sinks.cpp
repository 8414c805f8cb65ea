#include "solver/sliced/run/sinks.hpp"

#include <algorithm>

namespace gamesum::sliced {
namespace {

std::uint64_t least_take(const Box& heap) {
  auto least = heap.size();
  const auto lower = [&](std::int64_t take) { least = std::min(least, static_cast<Vertex>(take)); };
  if (heap.move_count() > 0) lower(heap.move(0)[0]);
  for (const Ray& ray : heap.rule().rays) lower(ray.first[0]);
  return least;
}

std::vector<Shift> diagonal_moves(const Plan& plan) {
  std::vector<Shift> moves;
  for (std::size_t axis = 0; axis < plan.game.axes().size(); ++axis) {
    const auto [box, index] = box_axis(plan.game, axis);
    if (box == nullptr || box->arity() == 1 || index > 0) continue;
    for (std::size_t m = 0; m < box->move_count(); ++m) {
      moves.push_back(shift_of(box->move(m), axis, plan.geometry));
    }
    for (const Ray& ray : box->rule().rays)
      moves.push_back(shift_of(ray.first, axis, plan.geometry));
  }
  std::erase_if(moves, [](const Shift& shift) { return shift.size() == 1; });
  return moves;
}

}  // namespace

Sinks::Sinks(const Plan& plan) : plan_(plan) {
  if (!plan.game.play().misere && !plan.game.has_pass()) return;
  diagonals_ = diagonal_moves(plan);
  for (const std::size_t axis : plan.shape.outer) {
    alone_.push_back(is_pass(plan.game, axis) ? Term{} : term_along(plan.game, axis));
  }
  const Product row = row_game(plan.game, plan.shape.row);
  const auto* heap = row.component(0).box();
  if (heap != nullptr && row.terms().size() == 1) {
    least_take_ = least_take(*heap);
    return;
  }
  graph_row_.resize(plan.geometry.row_words);
  for (std::uint64_t x = 0; x < row.size(); ++x) {
    if (row.is_sink(PositionId{x})) set_bit(graph_row_, x);
  }
}

Blocks Sinks::stuck_coordinates(std::size_t d, std::uint64_t block) const {
  const Dimension& dimension = plan_.geometry.dimensions[d];
  const Component* alone = alone_[d].component.get();
  Blocks stuck;
  for (std::uint64_t x = 0; x < dimension.length_of(block); ++x) {
    if (alone == nullptr || alone->is_sink(block * dimension.extent + x)) {
      stuck.push_back(x);
    } else if (plan_.graphs[d] == nullptr) {
      break;  // a larger heap has that move too
    }
  }
  return stuck;
}

std::vector<Word> Sinks::stuck_in_row(std::uint64_t block) const {
  if (!graph_row_.empty()) return graph_row_;
  const std::uint64_t first = block * plan_.geometry.row_bits();
  const std::uint64_t count =
      std::min(least_take_ - std::min(least_take_, first), plan_.geometry.row_bits());
  std::vector<Word> stuck(words_for(count));
  set_bits(stuck, 0, count);
  return stuck;
}

bool Sinks::correct(const Blocks& blocks, std::span<Word> blocked) const {
  const Play& play = plan_.game.play();
  const auto pass = plan_.geometry.dimension_of_axis.back();
  const bool pass_unused = plan_.game.has_pass() && pass && blocks[*pass] == 1;
  if (!play.misere && !pass_unused) return false;
  if (pass_unused && play.pass == Pass::nonzero) {
    const bool holds_origin = std::ranges::count(blocks, 0) + 1 == std::ssize(blocks);
    if (holds_origin) blocked[0] = (blocked[0] & ~Word{1}) | Word{play.misere};
    return holds_origin;
  }
  Search search{blocks, blocked};
  for (std::size_t d = 0; d < alone_.size(); ++d) {
    if (search.stuck.emplace_back(stuck_coordinates(d, blocks[d])).empty()) return false;
  }
  search.at.resize(alone_.size());
  search.stuck_in_row = stuck_in_row(blocks.back());
  if (search.stuck_in_row.empty()) return false;
  correct_rows(search, 0, 0);
  return true;
}

void Sinks::correct_rows(Search& search, std::size_t d, std::uint64_t offset) const {
  if (d == search.at.size()) return correct_row(search, search.blocked.subspan(offset));
  const Dimension& dimension = plan_.geometry.dimensions[d];
  for (const std::uint64_t x : search.stuck[d]) {
    search.at[d] = search.blocks[d] * dimension.extent + x;
    correct_rows(search, d + 1, offset + x * dimension.word_stride);
  }
}

void Sinks::correct_row(const Search& search, std::span<Word> row) const {
  const Geometry& geometry = plan_.geometry;
  std::vector<Word> stuck = search.stuck_in_row;
  const auto first = static_cast<std::int64_t>(search.blocks.back() * geometry.row_bits());
  const auto in_row = [&](std::int64_t x) {
    return static_cast<std::uint64_t>(
        std::clamp<std::int64_t>(x - first, 0, std::ssize(stuck) * std::int64_t{word_bits}));
  };
  for (const Shift& move : diagonals_) {
    const bool fits = std::ranges::all_of(move, [&](Offset offset) {
      const std::size_t d = offset.dimension;
      return d == geometry.row() || search.at[d] - offset.distance < geometry.dimensions[d].size;
    });
    const std::int64_t distance =
        move.back().dimension == geometry.row() ? move.back().distance : 0;
    const auto size = static_cast<std::int64_t>(geometry.dimensions.back().size);
    if (fits)
      clear_bits(stuck, in_row(distance), in_row(size + std::min<std::int64_t>(distance, 0)));
  }
  for (std::size_t w = 0; w < stuck.size(); ++w) {
    row[w] = plan_.game.play().misere ? row[w] | stuck[w] : row[w] & ~stuck[w];
  }
}

}  // namespace gamesum::sliced
