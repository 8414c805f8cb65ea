#include "solver/table/table_writer.hpp"

#include <limits>
#include <utility>
#include <vector>

#include "solver/table/graph_arrays.hpp"

namespace gamesum::table {
namespace {

// For each block, its record's offset times the number of spools, plus its spool.
struct Whereabouts {
  std::vector<std::uint64_t> places;
  std::uint64_t sealed_bytes = 0;
};

Whereabouts find_blocks(std::span<const Spool* const> spools, std::uint64_t count,
                        const Resources& resources) {
  constexpr std::uint64_t nowhere = std::numeric_limits<std::uint64_t>::max();
  Whereabouts found{std::vector(count, nowhere)};
  std::uint64_t seen = 0;
  for (std::size_t s = 0; s < spools.size(); ++s) {
    spools[s]->for_each_record([&](const Spool::Record& record) {
      if (record.block >= count || found.places[record.block] != nowhere) spools[s]->refuse();
      found.places[record.block] = record.offset * spools.size() + s;
      found.sealed_bytes += record.sealed_bytes;
      ++seen;
      resources.report(1);
    });
  }
  if (seen < count) spools.front()->refuse();
  return found;
}

}  // namespace

TableWriter::TableWriter(const Product& game, const Layout& layout, std::string description,
                         Spool& spool)
    : game_(game), description_(std::move(description)), blocks_(game, layout), spool_(spool) {}

void TableWriter::add_graphs(const Resources& resources) {
  std::uint64_t block = 0;
  for (const Component* graph : graphs_of(game_)) {
    for (const GraphArray array : graph_arrays) {
      for_each_block(*graph, array, [&](std::string_view content) {
        resources.report(0);
        spool_.add(block++, content);
      });
    }
  }
}

void TableWriter::take(const Slab& slab) {
  count_.take(slab);
  for (std::uint64_t part = 0; part < blocks_.per_slab(); ++part) {
    spool_.add(blocks_.first_of(slab.number) + part, chars_of(BlockMap::part_of(slab.words, part)));
  }
}

void TableWriter::assemble(std::span<const Spool* const> spools, OutputFile& out,
                           const Resources& resources) const {
  auto [places, sealed_bytes] = find_blocks(spools, blocks_.count(), resources);
  Header header{.description_bytes = description_.size(),
                .identity = checksum(description_),
                .blocks = blocks_.count(),
                .p_positions = count_.p_positions()};
  header.file_bytes = header.first_block_offset() + sealed_bytes + header.index_bytes();
  out.write(encode(header));
  out.write(description_);

  // Each place gives way to the block's offset in the table, which turns them into the index.
  std::uint64_t offset = header.first_block_offset();
  for (std::uint64_t& place : places) {
    resources.report(1);
    const std::string sealed = spools[place % spools.size()]->sealed_at(place / spools.size());
    out.write(sealed);
    place = std::exchange(offset, offset + sealed.size());
  }
  out.write(chars_of(std::span(places)));
  out.write(chars_of(std::span(&offset, 1)));
}

}  // namespace gamesum::table
