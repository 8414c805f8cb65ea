#pragma once

#include <cstdint>
#include <filesystem>

#include "base/files/file.hpp"

namespace gamesum::checkpoint {

// The files of one rank of a run whose checkpoint is NAME:
//
//   rank 0    NAME           NAME.blocks        the spool, and the lock
//   rank R    NAME.R.0 or 1  NAME.R.blocks
//
// The other ranks write their states first, alternating between two names. Replacing NAME then
// commits them all at once, and until it does the generation before stays whole.
class RunFiles {
 public:
  // Takes the lock. Throws BadInput if another run holds it, or other files have these names.
  RunFiles(std::filesystem::path name, std::uint64_t rank);
  RunFiles(const RunFiles&) = delete;
  RunFiles& operator=(const RunFiles&) = delete;

  // Leaves the spool only if a checkpoint may need it.
  ~RunFiles();

  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  [[nodiscard]] const File& spool() const { return spool_; }
  [[nodiscard]] std::filesystem::path spool_path(std::uint64_t rank) const;
  [[nodiscard]] std::filesystem::path state_path(std::uint64_t generation) const;

  // An empty file, as mktemp makes, is none.
  [[nodiscard]] bool has_checkpoint() const;

  // The leader must be first.
  void remove_states() const;

 private:
  [[nodiscard]] File lock() const;

  std::filesystem::path name_;
  std::uint64_t rank_;
  File spool_;
};

}  // namespace gamesum::checkpoint
