// How a finished job is written down, on one line, and recognised again.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/batch/columns.hpp"
#include "cli/batch/jobs.hpp"
#include "cli/framework/command.hpp"

namespace gamesum::cli {

struct JobResult {
  Status status = Status::done;
  std::string json;          // empty if the job failed to give a result...
  std::string error;         // ...and this says why
  std::uint64_t inputs = 0;  // a digest of the files that the job read, if it is known
};

struct RecordedJob {
  std::array<std::uint64_t, 2> key{};  // a digest of its text
  std::uint64_t inputs = 0;
  std::uint64_t line = 0;  // this and `is_taken` are for the journal
  bool is_taken = false;
  bool failed = false;
};

class RecordFormat {
 public:
  // JSON Lines, or a CSV table with the columns of the jobs' commands. `key_lists` are the values
  // of --keys. It borrows the jobs.
  RecordFormat(const Jobs& jobs, bool is_csv, std::span<const std::string> key_lists);

  // Those that --keys chose; none if all are kept.
  [[nodiscard]] const Keys& keys() const { return keys_; }

  // Before a new file: a table gets a column for the digests, if its jobs read files.
  void make_room_for_inputs();

  // Takes on the columns of an earlier table of these jobs. False if `line` heads no such table.
  bool adopt_header(std::string_view line);

  // These end in a newline, and have no other. JSON Lines have no header.
  [[nodiscard]] std::string header() const { return is_csv_ ? header_of(layout_) : ""; }
  [[nodiscard]] std::string line(const Job& job, const JobResult& result) const {
    return (is_csv_ ? csv_line(job, result) : json_line(job, result)) + '\n';
  }

  // Nothing, unless `line` is a whole record. Throws BadInput at one that cannot stand for its job.
  [[nodiscard]] std::optional<RecordedJob> recognise(std::string_view line) const;

  // Whether `text` could be what a kill left of a file's first line.
  [[nodiscard]] bool could_start_file(std::string_view text) const;

  // What `recognise` gives as the key of this job's record.
  [[nodiscard]] std::array<std::uint64_t, 2> key(const Job& job) const;

 private:
  struct Layout {
    Keys columns;
    bool has_inputs = false;
  };

  [[nodiscard]] std::string header_of(const Layout& layout) const;
  [[nodiscard]] std::string json_line(const Job& job, const JobResult& result) const;
  [[nodiscard]] std::string csv_line(const Job& job, const JobResult& result) const;

  const Jobs& jobs_;
  bool is_csv_;
  Keys keys_;
  Layout layout_;
  std::vector<Layout> earlier_layouts_;  // that a file of these jobs may have
};

}  // namespace gamesum::cli
