#include <sstream>

#include "base/text/csv.hpp"
#include "fuzz/fuzz.hpp"
#include "graph/files/formats.hpp"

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
  GraphBuilder builder(file.name(), memory_bound);
  const std::size_t choice = bytes.size() % 4;
  read_edge_list(file, choice < 2 ? std::optional(choice == 0) : std::nullopt, builder);
  check_graph(Digraph(std::move(builder).finish()));
}

}  // namespace
}  // namespace gamesum::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return gamesum::fuzz::run(data, size, gamesum::fuzz::try_edge_list);
}
