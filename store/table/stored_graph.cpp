// Checksums catch accidents, not a file that was written wrongly. So each value is checked as it is
// used, enough that no index leaves its range and every arc falls.
#include "store/table/stored_graph.hpp"

#include <algorithm>
#include <cstring>

#include "base/limits.hpp"
#include "gamesum/error.hpp"

namespace gamesum::table {

StoredGraph::StoredGraph(std::shared_ptr<const BlockReader> file, std::uint64_t first_block,
                         GraphShape shape)
    : file_(std::move(file)), shape_(shape), first_block_(first_block), blocks_(shape.blocks()) {
  for (std::size_t a = 1; a < graph_arrays.size(); ++a) {
    array_starts_[a] = array_starts_[a - 1] + shape_.blocks(graph_arrays[a - 1]);
  }
}

void StoredGraph::expect(bool condition) const {
  if (!condition) throw BadInput(damaged(file_->name(), "a graph in it contradicts itself"));
}

template <class Item>
Item StoredGraph::item(GraphArray array, std::uint64_t index) const {
  const std::uint64_t offset = index * sizeof(Item);
  const Block& block =
      blocks_[array_starts_[static_cast<std::size_t>(array)] + offset / block_bytes];
  const char* content = block.ready.load(std::memory_order_acquire);
  if (content == nullptr) content = decode(array, offset / block_bytes);
  Item value{};
  std::memcpy(&value, content + offset % block_bytes, sizeof(Item));
  return value;
}

const char* StoredGraph::decode(GraphArray array, std::uint64_t block) const {
  const std::uint64_t number = array_starts_[static_cast<std::size_t>(array)] + block;
  Block& kept = blocks_[number];
  const std::scoped_lock lock(decoding_);
  if (kept.ready == nullptr) {
    kept.content.resize(std::min(block_bytes, shape_.bytes(array) - block * block_bytes));
    file_->read(first_block_ + number, kept.content);
    kept.ready = kept.content.data();
  }
  return kept.ready;
}

std::pair<std::uint64_t, std::uint64_t> StoredGraph::bounds(GraphArray array, std::uint64_t index,
                                                            std::uint64_t most) const {
  const auto begin = item<std::uint64_t>(array, index);
  const auto end = item<std::uint64_t>(array, index + 1);
  expect(begin <= end && end <= most);
  return {begin, end};
}

bool StoredGraph::any_successor(Vertex from, FunctionRef<bool(Vertex)> test) const {
  const auto [begin, end] = bounds(GraphArray::arc_bounds, from, shape_.arcs);
  Vertex least = 0;
  for (std::uint64_t arc = begin; arc < end; ++arc) {
    const Vertex to = item<std::uint32_t>(GraphArray::targets, arc);
    expect(least <= to && to < from);
    if (test(to)) return true;
    least = to + 1;
  }
  return false;
}

Vertex StoredGraph::permuted(GraphArray array, GraphArray inverse, Vertex index) const {
  const Vertex image = item<std::uint32_t>(array, index);
  expect(image < size() && item<std::uint32_t>(inverse, image) == index);
  return image;
}

Vertex StoredGraph::rank(Vertex vertex) const {
  return permuted(GraphArray::ranks, GraphArray::vertices, vertex);
}

Vertex StoredGraph::at_rank(Vertex rank) const {
  return permuted(GraphArray::vertices, GraphArray::ranks, rank);
}

std::string StoredGraph::name(Vertex vertex) const {
  const auto [begin, end] = bounds(GraphArray::name_bounds, rank(vertex), shape_.letters);
  expect(end - begin <= limits::table_description_bytes);
  std::string letters;
  for (std::uint64_t at = begin; at < end; ++at) letters += item<char>(GraphArray::letters, at);
  return letters;
}

std::optional<Vertex> StoredGraph::find_name(std::string_view wanted) const {
  const std::uint64_t slots = shape_.name_slots();
  const std::uint64_t first = checksum(wanted) % slots;
  for (std::uint64_t tried = 0; tried < slots; ++tried) {
    const Vertex entry = item<std::uint32_t>(GraphArray::name_slots, (first + tried) % slots);
    if (entry == 0) break;
    expect(entry <= size());
    if (const Vertex vertex = at_rank(entry - 1); name(vertex) == wanted) return vertex;
  }
  return std::nullopt;
}

std::optional<Vertex> StoredGraph::find(std::span<const std::string> words) const {
  return find_name(words[0]);
}

const std::vector<std::uint32_t>& StoredGraph::levels() const {
  if (has_levels_) return levels_;
  const std::scoped_lock lock(levelling_);
  for (Vertex from = levels_.size(); from < size(); ++from) {
    std::uint32_t level = 0;
    for_each_successor(from, [&](Vertex to) { level = std::max(level, levels_[to] + 1); });
    expect(from == 0 || levels_.back() <= level);
    levels_.push_back(level);
  }
  has_levels_ = true;
  return levels_;
}

std::uint64_t StoredGraph::bytes() const { return shape_.bytes() + size() * sizeof(std::uint32_t); }

}  // namespace gamesum::table
