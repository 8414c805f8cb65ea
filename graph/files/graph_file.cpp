#include "graph/files/graph_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "graph/files/formats.hpp"
#include "graph/files/words.hpp"

namespace gamesum {
namespace {

// Takes the first word or sign off `text`, past DOT's comments and Markdown's fences.
std::string_view take_token(std::string_view& text) {
  const auto skip_to = [&](std::size_t at) { text.remove_prefix(std::min(at, text.size())); };
  for (skip_to(text.find_first_not_of(" \t\r\n"));; skip_to(text.find_first_not_of(" \t\r\n"))) {
    if (text.starts_with('#') || text.starts_with("//") || text.starts_with("```")) {
      skip_to(text.find_first_of("\r\n"));
    } else if (text.starts_with("/*")) {
      skip_to(text.find("*/", 2));
      skip_to(2);
    } else {
      break;
    }
  }
  const std::size_t length = text.starts_with('"')
                                 ? std::min(text.find('"', 1), text.size()) + 1
                                 : std::max<std::size_t>(text.find_first_of(" \t\r\n{[,;\"/"), 1);
  const std::string_view token = text.substr(0, length);
  skip_to(length);
  return token;
}

// An edge list may well start with a vertex named "graph", but no brace follows that.
bool starts_like_dot(std::string_view text) {
  std::string keyword = lowered(take_token(text));
  if (keyword == "strict") keyword = lowered(take_token(text));
  if (keyword != "digraph" && keyword != "graph") return false;
  const std::string_view first_line = text.substr(0, text.find_first_of("\r\n"));
  if (keyword == "digraph" && first_line.find('{') != std::string_view::npos) return true;
  return take_token(text) == "{" || take_token(text) == "{";
}

bool starts_like_xml(std::string_view text) {
  const std::string_view token = take_token(text);
  return token.starts_with("<?") || token.starts_with("<!") ||
         (token.starts_with('<') && contains(token, "graphml"));
}

// Formats that would otherwise pass for an edge list, and a wrong one.
std::optional<std::string_view> foreign_format(std::string_view text, std::string_view name) {
  const std::string first = lowered(take_token(text));
  const std::string second = lowered(take_token(text));
  if (first == "%%matrixmarket") return "a Matrix Market file";
  if (first == "*vertices" || first == "*network") return "a Pajek file";
  if (name.ends_with(".gml") || (first == "graph" && second == "[")) return "a GML file";
  if (name.ends_with(".json") || (first == "{" && second.starts_with('"'))) return "JSON";
  if (first == "p" && is_one_of(second, "edge sp")) return "a DIMACS file";
  if (name.ends_with(".tgf")) return "a TGF file";
  if (name.ends_with(".adjlist")) return "an adjacency list";
  if (name.ends_with(".lua")) return "a Lua script, which rules(\"FILE\") takes";
  return std::nullopt;
}

void read_by_format(TextFile& file, std::optional<bool> header, GraphBuilder& graph) {
  const std::string name = lowered(file.name());
  const std::string_view start = file.peek();
  if (starts_like_dot(start)) return read_dot(file, graph);
  if (starts_like_xml(start) || name.ends_with(".graphml")) return read_graphml(file, graph);
  if (name.ends_with(".gv") || name.ends_with(".dot")) return read_dot(file, graph);
  if (const auto format = foreign_format(start, name)) {
    throw BadInput(fmt::format("{} is {}; a graph file is an edge list, DOT or GraphML",
                               file.name(), *format));
  }
  read_edge_list(file, header, graph);
}

std::uint32_t rank_of_start(const std::string& start, GraphBuilder& graph,
                            std::string_view source) {
  if (const auto rank = graph.find(start)) return *rank;
  constexpr std::uint32_t most_shown = 5;
  const NameList& names = graph.graph().names;
  std::string some;
  for (std::uint32_t rank = 0; rank < std::min(names.size(), most_shown); ++rank) {
    some += fmt::format("{}\"{}\"", rank == 0 ? "" : ", ", names[rank]);
  }
  throw BadInput(fmt::format("{} has no vertex \"{}\" to start at; it has {}{}", source, start,
                             some, names.size() > most_shown ? ", ..." : ""));
}

}  // namespace

std::shared_ptr<const Digraph> read_graph_file(const std::string& path,
                                               const GraphFileOptions& options) {
  TextFile file(path);
  return read_graph_file(file, options);
}

std::shared_ptr<const Digraph> read_graph_file(TextFile& file, const GraphFileOptions& options) {
  GraphBuilder builder(file.name(), options.memory);
  read_by_format(file, options.header, builder);
  std::optional<std::uint32_t> start;
  if (options.start && builder.graph().names.size() > 0) {
    start = rank_of_start(*options.start, builder, file.name());
  }
  ArcList graph = std::move(builder).finish();
  graph.start = start;
  return std::make_shared<Digraph>(std::move(graph), file.name());
}

}  // namespace gamesum
