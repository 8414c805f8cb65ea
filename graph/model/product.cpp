#include "graph/model/product.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "gamesum/error.hpp"
#include "graph/model/box.hpp"
#include "graph/model/index_limit.hpp"

namespace gamesum {

Product::Product(std::vector<Term> terms, Play play) : terms_(std::move(terms)), play_(play) {
  check_play();
  std::vector<std::uint64_t> sizes{has_pass() ? 2U : 1U};
  for (const Term& term : terms_) sizes.push_back(term.component->size());
  size_ = count_positions("the game", sizes, most_in_game);
  std::uint64_t stride = size_;
  for (const Term& term : terms_) strides_.push_back(stride /= term.component->size());
  number_axes();
}

void Product::check_play() const {
  if (terms_.empty()) throw BadInput("a game needs at least one term");
  if ((play_.compound == Compound::moore || play_.compound == Compound::exact) && play_.k == 0) {
    throw BadInput("a move must be made in at least one term, so K cannot be 0");
  }
  if (play_.pass != Pass::nonzero) return;
  for (const Term& term : terms_) {
    if (term.component->box() == nullptr) {
      throw BadInput(
          fmt::format("--pass=nonzero is for heaps and boxes, and {} is neither", term.notation));
    }
  }
}

void Product::number_axes() {
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    const auto* box = component(term).box();
    const auto sizes = box != nullptr ? box->rule().sizes : std::vector{component(term).size()};
    std::uint64_t stride = strides_[term] * component(term).size();
    for (const std::uint64_t size : sizes) axes_.push_back({term, size, stride /= size});
  }
  if (has_pass()) axes_.push_back({terms_.size(), 2, 1});
}

TermsPerMove Product::terms_per_move() const {
  const std::size_t all = terms_.size();
  switch (play_.compound) {
    case Compound::disjunctive:
      return {1, 1};
    case Compound::conjunctive:
      return {all, all};
    case Compound::moore:
      return {1, std::min<std::size_t>(play_.k, all)};
    case Compound::exact:
      return {play_.k, play_.k};
    case Compound::selective:
    case Compound::continued:
      break;
  }
  return {1, all};
}

std::string Product::notation() const {
  std::string text;
  for (auto first = terms_.begin(); first != terms_.end();) {
    const auto last = std::find_if(
        first, terms_.end(), [&](const Term& term) { return term.notation != first->notation; });
    if (!text.empty()) text += '+';
    if (last - first > 1) text += fmt::format("{}*", last - first);
    text += first->notation;
    first = last;
  }
  return text;
}

std::uint64_t Product::component_bytes() const {
  std::set<const Component*> counted;
  std::uint64_t bytes = 0;
  for (const Term& term : terms_) {
    if (counted.insert(term.component.get()).second) bytes += term.component->bytes();
  }
  return bytes;
}

PositionId Product::start() const {
  std::vector<Vertex> vertices;
  vertices.reserve(terms_.size());
  for (const Term& term : terms_) vertices.push_back(term.component->start());
  return position(vertices, has_pass());
}

PositionId Product::position(std::span<const Vertex> vertices, bool pass_unused) const {
  std::uint64_t index = pass_unused ? 1 : 0;
  for (std::size_t term = 0; term < terms_.size(); ++term) index += vertices[term] * strides_[term];
  return PositionId{index};
}

// Finishes a move that has changed `moved` of the terms before `term`: it picks the next term to
// change, or stops.
bool Product::any_move_from_term(PositionId position, std::size_t term, std::size_t moved,
                                 FunctionRef<bool(PositionId)> test) const {
  const auto [least, most] = terms_per_move();
  for (; moved < most && term < terms_.size() && moved + terms_.size() - term >= least; ++term) {
    const Vertex from = vertex(position, term);
    const bool found = component(term).any_successor(from, [&](Vertex to) {
      const PositionId next{index_of(position) - (from - to) * strides_[term]};
      return moved + 1 == most ? test(next) : any_move_from_term(next, term + 1, moved + 1, test);
    });
    if (found) return true;
    if (play_.compound == Compound::continued && !component(term).is_sink(from)) return false;
  }
  return moved >= least && test(position);
}

bool Product::may_pass(PositionId position) const {
  if (!pass_unused(position)) return false;
  if (play_.pass == Pass::nonzero) return index_of(position) > 1;
  return any_move_from_term(position, 0, 0, [](PositionId) { return true; });
}

bool Product::any_successor(PositionId from, FunctionRef<bool(PositionId)> test) const {
  return (may_pass(from) && test(PositionId{index_of(from) - 1})) ||
         any_move_from_term(from, 0, 0, test);
}

bool Product::is_move(PositionId from, PositionId to) const {
  if (pass_unused(from) != pass_unused(to)) {
    return may_pass(from) && index_of(to) + 1 == index_of(from);
  }
  std::size_t moved = 0;
  for (std::size_t term = 0; term < terms_.size(); ++term) {
    const Vertex before = vertex(from, term);
    const Vertex after = vertex(to, term);
    if (before != after) {
      if (!component(term).is_move(before, after)) return false;
      ++moved;
    } else if (play_.compound == Compound::continued && !component(term).is_sink(before)) {
      return false;
    }
  }
  const auto [least, most] = terms_per_move();
  return least <= moved && moved <= most;
}

}  // namespace gamesum
