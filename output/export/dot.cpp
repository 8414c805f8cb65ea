// A drawing for Graphviz: the positions of a level side by side, coloured N or P, and their moves.
#include <fmt/format.h>

#include <map>
#include <set>
#include <vector>

#include "base/limits.hpp"
#include "base/units.hpp"
#include "graph/model/coordinates.hpp"
#include "graph/numbering/level_map.hpp"
#include "output/export/writer.hpp"
#include "output/plot/colour.hpp"

namespace gamesum {
namespace {

// Graphviz reads backslashes and entities in a label.
std::string dot_label(std::string_view text) {
  std::string label = "\"";
  for (const char letter : text) {
    if (letter == '&') {
      label += "&amp;";
    } else if (letter == '\n') {
      label += "\\n";
    } else {
      if (letter == '"' || letter == '\\') label += '\\';
      label += letter;
    }
  }
  return label + '"';
}

class DotWriter final : public Writer {
 public:
  DotWriter(const Product& game, Column column, TextBuffer& out, const Resources& resources)
      : game_(game), column_(column), out_(out), levels_(game, {.memory = resources.memory}) {}

  void row(PositionId position, std::uint64_t value) override {
    check_drawable(values_.size() + 1);
    values_.emplace(position, value);
    by_level_[levels_.of(position)].push_back(position);
  }

  void end() override {
    out_ << "digraph game {\n  label=" << dot_label(game_.notation())
         << ";\n  node [shape=box, style=\"rounded,filled\"];\n";
    for (const auto& [level, positions] : by_level_) {
      out_ << "  { // level " << level << "\n    rank=same;\n";
      for (const PositionId position : positions) write_node(position);
      out_ << "  }\n";
    }
    for (const auto& [level, positions] : by_level_) {
      for (const PositionId position : positions) write_arcs(position);
    }
    out_ << "}\n";
  }

 private:
  [[nodiscard]] bool is_p(std::uint64_t value) const {
    if (column_ == Column::remoteness) return (value % 2 == 1) == game_.play().misere;
    return value == (column_ == Column::grundy ? 0 : 1);
  }

  void write_node(PositionId position) {
    const std::uint64_t value = values_.at(position);
    std::string text = position_text(game_, position);
    if (coordinate_count(game_) == 1) text = text.substr(1, text.size() - 2);
    text += is_p(value) ? "\nP" : "\nN";
    if (column_ != Column::outcome) text += fmt::format(", {} {}", name_of(column_), value);
    out_ << "    v" << sort_key(game_, position) << " [label=" << dot_label(text)
         << ", fillcolor=\"" << (is_p(value) ? plot::p_colour : plot::white).hex()
         << (is_p(value) ? "\", fontcolor=white];\n" : "\"];\n");
  }

  void write_arcs(PositionId from) {
    std::set<std::uint64_t> targets;
    game_.any_successor(from, [&](PositionId to) {
      if (values_.contains(to)) targets.insert(sort_key(game_, to));
      return false;
    });
    for (const std::uint64_t to : targets) {
      out_ << "  v" << sort_key(game_, from) << " -> v" << to << ";\n";
    }
  }

  const Product& game_;
  Column column_;
  TextBuffer& out_;
  LevelMap levels_;
  std::map<PositionId, std::uint64_t> values_;
  std::map<Level, std::vector<PositionId>, std::greater<>> by_level_;
};

}  // namespace

void check_drawable(std::uint64_t positions) {
  if (positions <= limits::dot_positions) return;
  throw BadInput(
      fmt::format("a DOT drawing takes at most {} positions; choose some with --where, or use plot",
                  with_commas(limits::dot_positions)));
}

std::unique_ptr<Writer> dot_writer(const Product& game, Column column, TextBuffer& out,
                                   const Resources& resources) {
  return std::make_unique<DotWriter>(game, column, out, resources);
}

}  // namespace gamesum
