#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "graph/notation/build_options.hpp"
#include "graph/product.hpp"
#include "solver/resources.hpp"
#include "solver/sink.hpp"
#include "solver/sinks/probe.hpp"

namespace gamesum {

// A stored table, as docs/table-format.md specifies it. Opening it reads only the header; every
// other block, those of the game's graphs included, is read and checked when it is first needed.
// Damage throws BadInput. Copies share the open file, and any number of threads may use them.
class Table {
 public:
  // `options` bound the building of the terms that are stored as notation.
  explicit Table(const std::filesystem::path& path, const BuildOptions& options = {});

  [[nodiscard]] const Product& game() const;
  [[nodiscard]] const Layout& layout() const;
  [[nodiscard]] std::uint64_t p_positions() const;
  [[nodiscard]] std::uint64_t file_bytes() const;

  // Decodes one block.
  [[nodiscard]] Outcome outcome(PositionId position) const;

  // Outcomes with winning moves, from the slabs that hold the positions' successors.
  [[nodiscard]] std::vector<Verdict> verdicts(std::span<const PositionId> positions,
                                              const Resources& resources = {}) const;

  // Hands the slabs to the sinks, in parallel, as an engine would: all, or those that are wanted.
  void deliver(const Resources& resources, Sinks sinks) const;
  void deliver(const Resources& resources, Sinks sinks,
               FunctionRef<bool(std::uint64_t)> wanted) const;

  // The memory that `deliver` needs.
  [[nodiscard]] double reading_bytes(const Resources& resources) const;

  // Reads every block of the file against its checksum.
  void check_integrity(const Resources& resources = {}) const;

 private:
  struct Contents;
  std::shared_ptr<const Contents> contents_;
};

// Whether `path` is a file that starts like a table, even a damaged one or one of a later version.
[[nodiscard]] bool is_table_file(const std::filesystem::path& path);

}  // namespace gamesum
