#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "graph/model/digraph.hpp"

namespace gamesum {

// Collects what a file names, in the order in which it does. It throws TooLarge as soon as the
// graph passes a limit, or reading and building it would take more than `memory`.
class GraphBuilder {
 public:
  GraphBuilder(std::string source, std::uint64_t memory);

  std::uint32_t add_vertex(std::string_view name);

  void add_arc(std::string_view from, std::string_view to);

  // Adds the vertices and arcs of `later`, as if its file came after this one.
  void append(GraphBuilder& later);

  // Counts what the parser holds against the memory too.
  void set_parser_bytes(std::uint64_t bytes);

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name);
  [[nodiscard]] const ArcList& graph();
  [[nodiscard]] std::uint64_t memory() const { return memory_; }
  [[nodiscard]] ArcList finish() &&;

 private:
  void add_waiting_arcs();
  void check_size() const;

  std::string source_;
  std::uint64_t memory_;
  std::uint64_t parser_bytes_ = 0;
  ArcList graph_;
  NameIndex index_;
  NameList waiting_;  // the ends of the latest arcs, which are looked up many at a time
};

}  // namespace gamesum
