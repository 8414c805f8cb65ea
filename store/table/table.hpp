#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "solver/results/consumer.hpp"
#include "solver/results/probe.hpp"
#include "store/table/description.hpp"

namespace gamesum {

// A stored table, as docs/table-format.md specifies it. Opening it reads only the header; every
// other block, those of the game's graphs included, is read and checked when it is first needed.
// Damage throws BadInput. Copies share the open file, and any number of threads may use them.
class Table {
 public:
  // `resources` bound the building of the terms that are stored as notation.
  explicit Table(const std::filesystem::path& path, const Resources& resources = {});

  [[nodiscard]] const Product& game() const { return described_.game; }
  [[nodiscard]] const Layout& layout() const { return described_.layout; }
  [[nodiscard]] Measure measure() const { return described_.measure; }
  [[nodiscard]] std::uint64_t p_positions() const { return file_->header().p_positions; }
  [[nodiscard]] std::uint64_t file_bytes() const { return file_->header().file_bytes; }

  // These decode one block. The verdict has any value, but no moves.
  [[nodiscard]] Verdict label(PositionId position) const;
  [[nodiscard]] Outcome outcome(PositionId position) const { return label(position).outcome; }

  // Outcomes with winning moves, from the slabs that hold the positions' successors.
  [[nodiscard]] std::vector<Verdict> verdicts(std::span<const PositionId> positions,
                                              const Resources& resources = {}) const;

  // Hands all slabs, or those that are wanted, to the consumers in parallel, as an engine would.
  void deliver(const Resources& resources, Consumers consumers,
               const std::function<bool(std::uint64_t)>& wanted = {}) const;

  // The memory that `deliver` needs.
  [[nodiscard]] double reading_bytes(const Resources& resources) const;

  // Reads every block of the file against its checksum.
  void check_integrity(const Resources& resources = {}) const;

 private:
  class SlabReader;

  std::shared_ptr<const table::BlockReader> file_;
  table::Described described_;
};

// Whether `path` is a file that starts like a table, even a damaged one or one of a later version.
[[nodiscard]] bool is_table_file(const std::filesystem::path& path);

}  // namespace gamesum
