#include "graph/files/graph_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text/encoding.hpp"
#include "base/units.hpp"

namespace gamesum {

std::uint32_t GraphBuilder::add_vertex(std::string_view name) {
  add_waiting_arcs();
  const std::uint32_t rank = index_.find_or_add(graph_.names, composed(name));
  check_size();
  return rank;
}

void GraphBuilder::add_arc(std::string_view from, std::string_view to) {
  constexpr std::uint64_t batch_bytes = 4096;
  for (const std::string_view name : {from, to}) {
    if (is_ascii(name)) {
      waiting_.push_back(name);
    } else {
      waiting_.push_back(composed(name));
    }
  }
  if (waiting_.bytes() >= batch_bytes) add_waiting_arcs();
  if (++arcs_given_ % 4096 == 0) resources_->poll();
}

void GraphBuilder::add_waiting_arcs() {
  if (waiting_.size() == 0) return;
  const auto ends = index_.find_or_add_all(graph_.names, std::exchange(waiting_, {}));
  for (std::size_t at = 0; at < ends.size(); at += 2)
    graph_.arcs.push_back({ends[at], ends[at + 1]});
  check_size();
}

void GraphBuilder::append(GraphBuilder& later) {
  const ArcList& other = later.graph();
  set_parser_bytes(other.names.bytes() + later.index_.bytes() + other.arcs.size() * sizeof(Arc));
  for (std::uint32_t rank = 0; rank < other.names.size(); ++rank) add_vertex(other.names[rank]);
  for (const Arc arc : other.arcs) add_arc(other.names[arc.from], other.names[arc.to]);
}

void GraphBuilder::set_parser_bytes(std::uint64_t bytes) {
  parser_bytes_ = bytes;
  check_size();
}

std::optional<std::uint32_t> GraphBuilder::find(std::string_view name) {
  add_waiting_arcs();
  return index_.find(graph_.names, composed(name));
}

const ArcList& GraphBuilder::graph() {
  add_waiting_arcs();
  return graph_;
}

ArcList GraphBuilder::finish() && {
  add_waiting_arcs();
  index_ = NameIndex();
  return std::move(graph_);
}

void GraphBuilder::check_limits(std::uint64_t vertices, std::uint64_t arcs) const {
  if (vertices > limits::vertices || arcs > limits::arcs) {
    throw TooLarge(fmt::format("{} passes the limit of {} vertices and {} arcs", source_,
                               with_commas(limits::vertices), with_commas(limits::arcs)));
  }
  const std::uint64_t name_bytes = graph_.names.bytes();
  const std::uint64_t arc_bytes = arcs * sizeof(Arc);
  const std::uint64_t to_grow = std::max({name_bytes, arc_bytes, 2 * index_.bytes()});
  const std::uint64_t needed =
      std::max(parser_bytes_ + name_bytes + arc_bytes + index_.bytes() + to_grow,
               Digraph::bytes_to_build(vertices, arcs, name_bytes));
  if (needed <= resources_->memory) return;
  const std::string extent = vertices == 0 ? "to parse it, at least"
                                           : fmt::format("for its first {} vertices and {} arcs",
                                                         with_commas(vertices), with_commas(arcs));
  const auto available = static_cast<double>(resources_->memory);
  const auto wanted = static_cast<double>(needed);
  throw TooLarge(fmt::format("{} needs more than the {} of memory that is available: {} {}",
                             source_, bytes_text(available, wanted), bytes_text(wanted, available),
                             extent));
}

}  // namespace gamesum
