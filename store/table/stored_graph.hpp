#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "graph/model/component.hpp"
#include "store/table/block_reader.hpp"
#include "store/table/graph_arrays.hpp"

namespace gamesum::table {

// An explicit component in a table's file. It decodes a block when it first needs it and keeps
// it, so a query on a huge graph is quick. Any call may throw BadInput for damage.
class StoredGraph final : public Component {
 public:
  StoredGraph(std::shared_ptr<const BlockReader> file, std::uint64_t first_block, GraphShape shape);

  [[nodiscard]] Vertex size() const override { return shape_.vertices; }
  [[nodiscard]] Vertex start() const override { return shape_.start; }
  bool any_successor(Vertex from, FunctionRef<bool(Vertex)> test) const override;
  [[nodiscard]] std::optional<Listing> listing() const override {
    return Listing{shape_.arcs, shape_.letters};
  }
  [[nodiscard]] Level tier(Vertex vertex) const override { return levels()[vertex]; }
  [[nodiscard]] Level highest_tier() const override { return levels().back(); }
  [[nodiscard]] bool is_named() const override { return true; }
  [[nodiscard]] std::string name(Vertex vertex) const override;
  [[nodiscard]] std::optional<Vertex> find(std::span<const std::string> words) const override;
  [[nodiscard]] Vertex rank(Vertex vertex) const override;
  [[nodiscard]] Vertex at_rank(Vertex rank) const override;
  [[nodiscard]] std::uint64_t bytes() const override;

 private:
  struct Block {
    std::atomic<const char*> ready = nullptr;  // the content, once it is decoded
    std::string content;
  };

  template <class Item>
  [[nodiscard]] Item item(GraphArray array, std::uint64_t index) const;
  [[nodiscard]] const char* decode(GraphArray array, std::uint64_t block) const;
  [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> bounds(GraphArray array,
                                                               std::uint64_t index,
                                                               std::uint64_t most) const;
  [[nodiscard]] Vertex permuted(GraphArray array, GraphArray inverse, Vertex index) const;
  [[nodiscard]] std::optional<Vertex> find_name(std::string_view wanted) const;
  [[nodiscard]] const std::vector<std::uint32_t>& levels() const;
  void expect(bool condition) const;

  std::shared_ptr<const BlockReader> file_;
  GraphShape shape_;
  std::uint64_t first_block_;
  std::array<std::uint64_t, graph_arrays.size()> array_starts_{};  // in `blocks_`
  mutable std::vector<Block> blocks_;
  mutable std::mutex decoding_;

  mutable std::vector<std::uint32_t> levels_;
  mutable std::atomic<bool> has_levels_ = false;
  mutable std::mutex levelling_;
};

}  // namespace gamesum::table
