#include "graph/notation/play_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "base/text/spelling.hpp"
#include "gamesum/error.hpp"
#include "graph/model/component.hpp"

namespace gamesum {
namespace {

// In the order of Compound.
constexpr std::array<std::string_view, 6> compound_names{"disjunctive", "selective", "conjunctive",
                                                         "continued",   "moore",     "exact"};

bool counts_terms(Compound compound) {
  return compound == Compound::moore || compound == Compound::exact;
}

}  // namespace

std::string play_text(const Play& play) {
  std::string text = play.misere ? "misere" : "normal";
  if (play.pass != Pass::none) text += play.pass == Pass::nonzero ? ", pass=nonzero" : ", pass";
  if (play.compound == Compound::disjunctive) return text;
  text.append(", ").append(compound_names.at(static_cast<std::size_t>(play.compound)));
  return counts_terms(play.compound) ? fmt::format("{}:{}", text, play.k) : text;
}

Play with_compound(Play play, std::string_view text) {
  const std::size_t colon = text.find(':');
  const std::string name = folded_name(text.substr(0, colon));
  const auto* const found = std::ranges::find(compound_names, name);
  if (found == compound_names.end()) {
    throw BadInput(
        fmt::format("unknown compound '{}'; {}", text, suggestion(name, compound_names)));
  }
  play.compound = static_cast<Compound>(found - compound_names.begin());
  play.k = 0;
  const bool has_count = colon != std::string_view::npos;
  if (!counts_terms(play.compound)) {
    if (has_count) throw BadInput(fmt::format("the compound {} takes no ':K'", name));
    return play;
  }
  const auto k = has_count ? parse_coordinate(std::string(text.substr(colon + 1))).value_or(0) : 0;
  if (k == 0 || k > std::numeric_limits<std::uint32_t>::max()) {
    throw BadInput(
        fmt::format("the compound '{}' needs a number of terms from 1 up, as in {}:2", text, name));
  }
  play.k = static_cast<std::uint32_t>(k);
  return play;
}

Pass parse_pass(std::string_view text) {
  const std::string name = folded_name(text);
  if (name.empty() || name == "true") return Pass::unless_sink;
  if (name == "nonzero") return Pass::nonzero;
  throw BadInput(fmt::format("unknown pass rule '{}'; write --pass or --pass=nonzero", text));
}

}  // namespace gamesum
