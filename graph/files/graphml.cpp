// GraphML, through pugixml. A vertex's name is its id. Nested graphs are part of the one game.
#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "base/text/csv.hpp"
#include "graph/files/formats.hpp"
#include "graph/files/words.hpp"

namespace gamesum {
namespace {

// Without its namespace prefix.
std::string_view tag_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);
}

std::string keyword_of(pugi::xml_node element, const char* attribute) {
  return lowered(trimmed(element.attribute(attribute).value()));
}

// The text, pugixml's copy of it, and its tree.
std::uint64_t document_bytes(std::string_view text) {
  constexpr std::uint64_t tag_bytes = 96;
  constexpr std::uint64_t attribute_bytes = 40;
  return 2 * text.size() + tag_bytes * std::ranges::count(text, '<') +
         attribute_bytes * std::ranges::count(text, '=');
}

class GraphmlReader {
 public:
  GraphmlReader(TextFile& file, GraphBuilder& graph)
      : file_(file), graph_(graph), text_(file.rest(graph.memory() / 3)) {}

  void read() {
    graph_.set_parser_bytes(document_bytes(text_));
    const pugi::xml_parse_result parsed =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) fail(parsed.offset, "this is not valid XML: " + lowered(parsed.description()));
    pending_.push_back({only_graph(), true});
    while (!pending_.empty()) {
      const Pending next = pending_.back();
      pending_.pop_back();
      visit(next);
    }
  }

 private:
  struct Pending {
    pugi::xml_node element;
    bool directed;  // the default for edges there
  };

  [[nodiscard]] pugi::xml_node only_graph() const {
    const pugi::xml_node root = document_.document_element();
    if (tag_of(root) != "graphml") {
      fail(root, fmt::format("this XML is <{}>, not <graphml>", root.name()));
    }
    if (tag_of(root.next_sibling()) == "graphml") fail(root.next_sibling(), second_graph);
    pugi::xml_node found;
    for (const pugi::xml_node child : root.children()) {
      if (tag_of(child) != "graph") continue;
      if (!found.empty()) fail(child, second_graph);
      found = child;
    }
    if (found.empty()) fail(root, "<graphml> has no <graph>");
    return found;
  }

  void visit(Pending next) {
    const std::string_view tag = tag_of(next.element);
    if (tag == "graph") {
      const std::string edges = keyword_of(next.element, "edgedefault");
      if (!edges.empty()) next.directed = edges == "directed";
    } else if (tag == "node") {
      graph_.add_vertex(required(next.element, "id"));
    } else if (tag == "edge") {
      const std::string directed = keyword_of(next.element, "directed");
      if (directed.empty() ? !next.directed : !is_one_of(directed, "true 1")) {
        fail(next.element, fmt::format("{}; write edgedefault=\"directed\"", undirected_reason));
      }
      graph_.add_arc(required(next.element, "source"), required(next.element, "target"));
    } else if (tag == "hyperedge") {
      fail(next.element, "a <hyperedge> is not a move; write an <edge> for each");
    } else {
      return;
    }
    // Last child first, so that they come off the stack in the file's order.
    for (auto child = next.element.last_child(); !child.empty(); child = child.previous_sibling()) {
      pending_.push_back({child, next.directed});
    }
  }

  [[nodiscard]] std::string_view required(pugi::xml_node element, const char* attribute) const {
    const std::string_view value = element.attribute(attribute).value();
    if (value.empty()) fail(element, fmt::format("<{}> has no {}", element.name(), attribute));
    return value;
  }

  [[noreturn]] void fail(pugi::xml_node element, std::string_view why) const {
    fail(element.offset_debug(), why);
  }

  [[noreturn]] void fail(std::ptrdiff_t offset, std::string_view why) const {
    const auto before = std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
    file_.fail_at(1 + std::ranges::count(before, '\n'), why);
  }

  static constexpr std::string_view second_graph = "a second graph starts here; keep one";

  const TextFile& file_;
  GraphBuilder& graph_;
  std::string text_;
  pugi::xml_document document_;
  std::vector<Pending> pending_;
};

}  // namespace

void read_graphml(TextFile& file, GraphBuilder& graph) { GraphmlReader(file, graph).read(); }

}  // namespace gamesum
