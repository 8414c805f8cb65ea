// graph: a game that a file gives arc by arc.
#include <fmt/format.h>

#include "graph/families/parsed_term.hpp"
#include "graph/families/term_arguments.hpp"
#include "graph/files/graph_file.hpp"

namespace gamesum {
namespace {

ParsedTerm parse_graph(TermArguments& arguments) {
  const std::string& path = arguments.file_name(arguments.required("file"));
  std::string notation = "graph(" + string_notation(path);
  GraphFileOptions reading;
  if (const Syntax* const start = arguments.optional("start")) {
    if (!start->is_word()) {
      arguments.fail(*start, "expected a vertex's name, as in start=\"a\"");
    }
    reading.start = start->text;
    notation += ",start=" + string_notation(start->text);
  }
  if (const Syntax* const header = arguments.optional("header")) {
    reading.header = arguments.boolean(*header);
    notation += fmt::format(",header={}", *reading.header);
  }
  const auto build = [path = arguments.path_of(path), reading](const Resources& resources) {
    GraphFileOptions bounded = reading;
    bounded.memory = resources.memory;
    return read_graph_file(path, bounded);
  };
  return {.notation = notation + ')',
          .footprint = [] { return Footprint{.exact = false}; },
          .build = build,
          .file = path};
}

}  // namespace

extern constexpr Family graph_family{
    "graph(file, start=\"name\", header=true|false)",
    "A vertex of an edge list, a DOT or a GraphML file: follow an arc.",
    "graph(\"examples/take_1_to_4.txt\")", parse_graph};

}  // namespace gamesum
