#include <array>
#include <sstream>

#include "base/text/csv.hpp"
#include "fuzz/fuzz.hpp"
#include "graph/files/graph_file.hpp"

namespace gamesum::fuzz {
namespace {

void check_graph(const Digraph& graph) {
  for (Vertex from = 0; from < graph.size(); ++from) {
    const std::vector<std::string> name{graph.name(from)};
    require(is_utf8(name[0]), "a name is UTF-8");
    require(graph.find(name) == from, "a name finds its vertex");
    require(csv_text(split_csv(csv_field(name[0])).at(0)) == name[0], "a name survives CSV");
    for (const Vertex to : graph.successors(from)) require(to < from, "an arc falls");
  }
}

void try_edge_list(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  TextFile file(stream, "input");
  constexpr std::array formats{"", "", "", "edges", "counted", "successors", "matrix"};
  const std::size_t choice = bytes.size() % 4;
  const GraphFileOptions options{.header = choice < 2 ? std::optional(choice == 0) : std::nullopt,
                                 .format = formats[bytes.size() % formats.size()]};
  check_graph(*read_graph_file(file, options, {.memory = memory_bound}));
}

}  // namespace
}  // namespace gamesum::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return gamesum::fuzz::run(data, size, gamesum::fuzz::try_edge_list);
}
