#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "solver/results/consumer.hpp"
#include "solver/results/probe.hpp"

namespace gamesum {

// A stored table, as docs/table-format.md specifies it. Opening it reads only the header; every
// other block, those of the game's graphs included, is read and checked when it is first needed.
// Damage throws BadInput. Copies share the open file, and any number of threads may use them.
class Table {
 public:
  // `resources` bound the building of the terms that are stored as notation.
  explicit Table(const std::filesystem::path& path, const Resources& resources = {});

  [[nodiscard]] const Product& game() const;
  [[nodiscard]] const Layout& layout() const;
  [[nodiscard]] std::uint64_t p_positions() const;
  [[nodiscard]] std::uint64_t file_bytes() const;

  // Decodes one block.
  [[nodiscard]] Outcome outcome(PositionId position) const;

  // Outcomes with winning moves, from the slabs that hold the positions' successors.
  [[nodiscard]] std::vector<Verdict> verdicts(std::span<const PositionId> positions,
                                              const Resources& resources = {}) const;

  // Hands the slabs to the consumers, in parallel, as an engine would: all, or those that are
  // wanted.
  void deliver(const Resources& resources, Consumers consumers) const;
  void deliver(const Resources& resources, Consumers consumers,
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
