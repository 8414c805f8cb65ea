// graph: a game that a file gives arc by arc.
#include <fmt/format.h>

#include <algorithm>

#include "base/text/spelling.hpp"
#include "base/text/text_file.hpp"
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
  reading.header = arguments.boolean("header");
  if (reading.header) notation += fmt::format(",header={}", *reading.header);
  if (const Syntax* const format = arguments.optional("format")) {
    const std::vector<std::string_view> formats = graph_formats();
    reading.format = folded_name(format->text);
    if (!format->is_word() || std::ranges::count(formats, reading.format) == 0) {
      arguments.fail(*format, "unknown format; " + suggestion(format->text, formats));
    }
    notation += ",format=" + string_notation(reading.format);
  }
  reading.labels = arguments.boolean("labels").value_or(false);
  if (reading.labels) notation += ",labels=true";
  const auto build = [path = arguments.path_of(path), reading](const Resources& resources) {
    TextFile file(path);
    return read_graph_file(file, reading, resources);
  };
  return {.notation = notation + ')', .build = build, .file = path};
}

}  // namespace

extern constexpr Family graph_family{
    "graph(file, start=\"name\", header=true|false, format=\"name\", labels=true)",
    "A vertex of a graph file, such as an edge list or DOT: follow an arc.",
    "graph(\"examples/take_1_to_4.txt\")", parse_graph};

}  // namespace gamesum
