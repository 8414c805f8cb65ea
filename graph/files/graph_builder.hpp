#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/resources.hpp"
#include "graph/model/digraph.hpp"

namespace gamesum {

// Collects what a file names, in the order in which it does. It throws TooLarge as soon as the
// graph passes a limit, or reading and building it would take more memory than it may.
class GraphBuilder {
 public:
  GraphBuilder(std::string source, const Resources& resources)
      : source_(std::move(source)), resources_(&resources) {}

  std::uint32_t add_vertex(std::string_view name);

  void add_arc(std::string_view from, std::string_view to);

  // Adds the vertices and arcs of `later`, as if its file came after this one.
  void append(GraphBuilder& later);

  // Counts what the parser holds against the memory too.
  void set_parser_bytes(std::uint64_t bytes);

  // Throws TooLarge if a graph of this size could not be built.
  void check_limits(std::uint64_t vertices, std::uint64_t arcs) const;

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name);
  [[nodiscard]] const ArcList& graph();
  [[nodiscard]] ArcList finish() &&;

 private:
  void add_waiting_arcs();
  void check_size() const { check_limits(graph_.names.size(), graph_.arcs.size()); }

  std::string source_;
  const Resources* resources_;
  std::uint64_t parser_bytes_ = 0;
  std::uint64_t arcs_given_ = 0;
  ArcList graph_;
  NameIndex index_;
  NameList waiting_;  // the ends of the latest arcs, which are looked up many at a time
};

}  // namespace gamesum
