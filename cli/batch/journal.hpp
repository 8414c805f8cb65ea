#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files/file.hpp"
#include "base/stopwatch.hpp"
#include "cli/batch/job_files.hpp"
#include "cli/batch/record.hpp"

namespace gamesum::cli {

// The file of `batch -o`. It grows by a line for each job, and a rerun goes on where it ends.
class Journal {
 public:
  // Drops a torn last line. Throws BadInput, and changes nothing, if the file holds anything but
  // records in this format, or another batch is writing to it.
  Journal(const std::string& path, RecordFormat& format);

  // Whether the job failed, if an earlier run recorded it. Each record answers once, since a batch
  // may have the same job twice. Throws BadInput if a file that the job reads has changed since.
  [[nodiscard]] std::optional<bool> take_earlier_verdict(const Job& job);

  // How many of those verdicts came from records that have no digest of their jobs' files.
  [[nodiscard]] std::uint64_t unchecked() const { return unchecked_; }

  void append(std::string_view line);
  void sync() const;

  [[nodiscard]] std::uint64_t bytes() const { return earlier_.capacity() * sizeof(RecordedJob); }

 private:
  [[noreturn]] void refuse(std::uint64_t line, std::string_view cause) const;

  // Returns the length of the part of the file that is sound.
  std::uint64_t read_earlier(const std::string& path);

  // False unless the line belongs in the file.
  bool take_line(std::string_view line, std::uint64_t number);

  RecordFormat& format_;
  File file_;
  bool is_regular_;                   // not a pipe or a device
  std::vector<RecordedJob> earlier_;  // by key, those that are taken first
  InputDigests inputs_;
  std::uint64_t unchecked_ = 0;
  Stopwatch since_sync_;
};

}  // namespace gamesum::cli
