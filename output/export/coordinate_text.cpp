#include "output/export/coordinate_text.hpp"

#include "base/text/csv.hpp"
#include "graph/model/coordinates.hpp"

namespace gamesum {

CoordinateText::CoordinateText(const Product& game, std::vector<std::string> prefixes, Quote quote)
    : game_(game), prefixes_(std::move(prefixes)), quote_(quote) {
  std::size_t first = 0;
  for (const Term& term : game.terms()) {
    terms_.push_back({first, term.component->size()});  // no vertex, so that the first one differs
    first += term.component->arity();
  }
}

CoordinateText CoordinateText::csv(const Product& game) {
  std::vector<std::string> prefixes(coordinate_count(game), ",");
  prefixes[0].clear();
  return {game, std::move(prefixes), csv_field};
}

std::string_view CoordinateText::of(PositionId position) {
  std::size_t term = 0;
  while (term < terms_.size() && game_.vertex(position, term) == terms_[term].vertex) ++term;
  text_.resize(term == 0 ? 0 : terms_[term - 1].text_end);
  for (; term < terms_.size(); ++term) spell(term, game_.vertex(position, term));
  if (game_.has_pass()) text_.append(prefixes_.back()) += game_.pass_unused(position) ? '1' : '0';
  return text_;
}

void CoordinateText::spell(std::size_t term, Vertex vertex) {
  const Component& component = game_.component(term);
  std::size_t coordinate = terms_[term].first_coordinate;
  if (component.is_named()) {
    text_.append(prefixes_[coordinate]) += quote_(component.name(vertex));
  } else {
    integers_.resize(component.arity());
    component.coordinates(vertex, integers_);
    for (const std::uint64_t integer : integers_) {
      text_.append(prefixes_[coordinate++]) += std::to_string(integer);
    }
  }
  terms_[term].vertex = vertex;
  terms_[term].text_end = text_.size();
}

std::string csv_header(const Product& game) {
  std::string header = "x1";
  for (std::size_t x = 2; x <= coordinate_count(game); ++x) header += ",x" + std::to_string(x);
  return header;
}

}  // namespace gamesum
