// The files that a job reads and writes, as its words name them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "cli/batch/jobs.hpp"
#include "cli/framework/arguments.hpp"

namespace gamesum::cli {

// Whether the job may write a file, which the jobs after it may read.
[[nodiscard]] bool writes_files(const Job& job);

// Throws BadInput if the job would write to its batch's output or job file.
void refuse_to_overwrite_batch(const Arguments& job, const Arguments& batch);

// The ordinary files that the job reads: graphs, scripts, tables, theorems and claims.
[[nodiscard]] std::set<std::string> files_read(const Job& job);

// Digests of what jobs read. It looks at each file once.
class InputDigests {
 public:
  // 0 if the job reads no file.
  [[nodiscard]] std::uint64_t of(const Job& job);

  // A table that one job saves is no input from outside for those after it.
  void note_what_is_saved(const Job& job);
  [[nodiscard]] bool reads_what_was_saved(const Job& job) const;

 private:
  std::map<std::string, std::uint64_t> by_path_;
  std::set<std::filesystem::path> saved_;
};

}  // namespace gamesum::cli
