// How a finished job is written down, on one line, and recognised again.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/batch/jobs.hpp"
#include "cli/framework/command.hpp"

namespace gamesum::cli {

struct JobResult {
  Status status = Status::done;
  std::string json;   // empty if the job failed to give a result...
  std::string error;  // ...and this says why
};

struct RecordedJob {
  std::string key;
  bool failed = false;
};

class RecordFormat {
 public:
  // JSON Lines, or a CSV table with the columns of the jobs' commands.
  RecordFormat(const Jobs& jobs, bool is_csv);

  // These end in a newline, and have no other. JSON Lines have no header.
  [[nodiscard]] std::string header() const;
  [[nodiscard]] std::string line(const Job& job, const JobResult& result) const;

  // Nothing, unless `line` is a whole record.
  [[nodiscard]] std::optional<RecordedJob> recognise(std::string_view line) const;

  // Whether `text` could be what a kill left of a file's first line.
  [[nodiscard]] bool could_start_file(std::string_view text) const;

  // What `recognise` gives as the key of this job's record.
  [[nodiscard]] std::string key(const Job& job) const;

 private:
  [[nodiscard]] std::string json_line(const Job& job, const JobResult& result) const;
  [[nodiscard]] std::string csv_line(const Job& job, const JobResult& result) const;

  bool is_csv_;
  std::vector<std::string> variables_;
  std::vector<std::string> columns_;
};

}  // namespace gamesum::cli
