#include "store/table/graph_arrays.hpp"

#include <string>
#include <vector>

#include "base/bits.hpp"
#include "store/table/format.hpp"

namespace gamesum::table {
namespace {

// Cuts a stream of bytes into blocks.
class BlockCutter {
 public:
  explicit BlockCutter(FunctionRef<void(std::string_view)> take) : take_(take) {}

  void add(std::string_view bytes) {
    while (block_.size() + bytes.size() >= block_bytes) {
      const std::size_t room = block_bytes - block_.size();
      block_ += bytes.substr(0, room);
      bytes.remove_prefix(room);
      flush();
    }
    block_ += bytes;
  }

  void add_32(std::uint64_t value) { add(chars_of(std::span(&value, 1)).substr(0, 4)); }
  void add_64(std::uint64_t value) { add(chars_of(std::span(&value, 1))); }

  void flush() {
    if (!block_.empty()) take_(block_);
    block_.clear();
  }

 private:
  FunctionRef<void(std::string_view)> take_;
  std::string block_;
};

std::string name_at_rank(const Component& graph, Vertex rank) {
  return graph.name(graph.at_rank(rank));
}

std::uint64_t out_degree(const Component& graph, Vertex vertex) {
  std::uint64_t degree = 0;
  graph.for_each_successor(vertex, [&](Vertex) { ++degree; });
  return degree;
}

std::vector<std::uint32_t> hashed_names(const Component& graph) {
  std::vector<std::uint32_t> slots(GraphShape{.vertices = graph.size()}.name_slots());
  for (std::uint32_t rank = 0; rank < graph.size(); ++rank) {
    std::uint64_t slot = checksum(name_at_rank(graph, rank)) % slots.size();
    while (slots[slot] != 0) slot = (slot + 1) % slots.size();
    slots[slot] = rank + 1;
  }
  return slots;
}

// Adds what vertex or rank `v` gives to the array. `bound` is the last bound so far.
void add_entry(const Component& graph, GraphArray array, Vertex v, std::uint64_t& bound,
               BlockCutter& out) {
  switch (array) {
    case GraphArray::ranks:
      out.add_32(graph.rank(v));
      break;
    case GraphArray::vertices:
      out.add_32(graph.at_rank(v));
      break;
    case GraphArray::arc_bounds:
      out.add_64(bound += out_degree(graph, v));
      break;
    case GraphArray::targets:
      graph.for_each_successor(v, [&](Vertex to) { out.add_32(to); });
      break;
    case GraphArray::name_bounds:
      out.add_64(bound += name_at_rank(graph, v).size());
      break;
    case GraphArray::letters:
      out.add(name_at_rank(graph, v));
      break;
    case GraphArray::name_slots:
      break;
  }
}

}  // namespace

std::uint64_t GraphShape::bytes(GraphArray array) const {
  const std::array sizes{4 * vertices,       4 * vertices, 8 * (vertices + 1), 4 * arcs,
                         8 * (vertices + 1), letters,      4 * name_slots()};
  return sizes.at(static_cast<std::size_t>(array));
}

std::uint64_t GraphShape::bytes() const {
  std::uint64_t total = 0;
  for (const GraphArray array : graph_arrays) total += bytes(array);
  return total;
}

std::uint64_t GraphShape::blocks(GraphArray array) const {
  return ceil_div(bytes(array), block_bytes);
}

std::uint64_t GraphShape::blocks() const {
  std::uint64_t total = 0;
  for (const GraphArray array : graph_arrays) total += blocks(array);
  return total;
}

GraphShape shape_of(const Component& graph) {
  const Listing listing = graph.listing().value_or(Listing{});
  return {graph.size(), listing.arcs, listing.letters, graph.start()};
}

void for_each_block(const Component& graph, GraphArray array,
                    FunctionRef<void(std::string_view)> take) {
  BlockCutter out(take);
  if (array == GraphArray::name_slots) {
    const std::vector<std::uint32_t> slots = hashed_names(graph);
    out.add(chars_of(std::span(slots)));
  } else {
    std::uint64_t bound = 0;
    if (array == GraphArray::arc_bounds || array == GraphArray::name_bounds) out.add_64(bound);
    for (Vertex v = 0; v < graph.size(); ++v) add_entry(graph, array, v, bound, out);
  }
  out.flush();
}

std::uint64_t fingerprint_of(const Component& graph) {
  std::uint64_t sum = 0;
  for (const GraphArray array : graph_arrays) {
    if (array == GraphArray::name_slots) continue;  // it follows from the others
    for_each_block(graph, array, [&](std::string_view block) { sum = checksum(block, sum); });
  }
  return sum;
}

}  // namespace gamesum::table
