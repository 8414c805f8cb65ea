#include "cli/batch/journal.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/text/encoding.hpp"
#include "gamesum/error.hpp"

namespace gamesum::cli {
namespace {

File open_journal(const std::string& path) {
  std::error_code error;
  if (std::filesystem::exists(path, error) && !std::filesystem::is_regular_file(path, error)) {
    const int descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) throw_file_error("write", path);
    return {descriptor, path};
  }
  std::optional<File> file = File::locked(path);
  if (!file) throw BadInput(fmt::format("another batch is writing to {}", path));
  return std::move(*file);
}

}  // namespace

Journal::Journal(const std::string& path, RecordFormat& format)
    : format_(format),
      file_(open_journal(path)),
      is_regular_(std::filesystem::is_regular_file(path)) {
  std::uint64_t length = 0;
  if (is_regular_) {
    length = read_earlier(path);
    std::ranges::sort(earlier_, {}, &RecordedJob::key);
    file_.truncate(length);
    lseek(file_.descriptor(), 0, SEEK_END);
  }
  if (length > 0) return;
  format.make_room_for_inputs();
  file_.write(format.header());
}

std::uint64_t Journal::read_earlier(const std::string& path) {
  std::ifstream stream(path, std::ios::binary);
  std::uint64_t length = 0;
  std::string line;
  for (std::uint64_t number = 1; std::getline(stream, line); ++number) {
    const bool has_ending = !stream.eof();
    if (has_ending && take_line(line, number)) {
      length += line.size() + 1;
      continue;
    }
    // A crash can leave zeros in place of what was not yet on disk.
    line.erase(line.find_last_not_of('\0') + 1);
    const bool is_last = stream.peek() == std::ifstream::traits_type::eof();
    if (is_last && ((number > 1 && !has_ending) || format_.could_start_file(line))) break;
    refuse(number, "this batch would not write such a line; name another file");
  }
  if (!stream.is_open() || stream.bad()) throw_file_error("read", path);
  return length;
}

bool Journal::take_line(std::string_view line, std::uint64_t number) {
  // An editor may have been at the file, to have a job run again.
  if (number == 1 && line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  if (line.ends_with('\r')) line.remove_suffix(1);
  if (number == 1 && !format_.header().empty()) return format_.adopt_header(line);
  try {
    const std::optional<RecordedJob> record = format_.recognise(line);
    if (record) earlier_.emplace_back(*record).line = number;
    return record || line.empty();
  } catch (const BadInput& error) {
    refuse(number, fmt::format("{}; name another file", error.what()));
  }
}

void Journal::refuse(std::uint64_t line, std::string_view cause) const {
  throw BadInput(fmt::format("{}:{}: {}", file_.name(), line, cause));
}

std::optional<bool> Journal::take_earlier_verdict(const Job& job) {
  if (earlier_.empty()) return std::nullopt;
  inputs_.note_what_is_saved(job);
  const auto same = std::ranges::equal_range(earlier_, format_.key(job), {}, &RecordedJob::key);
  const auto record = std::ranges::partition_point(same, &RecordedJob::is_taken);
  if (record == same.end()) return std::nullopt;
  if (inputs_.of(job) != record->inputs && !inputs_.reads_what_was_saved(job)) {
    if (record->inputs != 0) {
      refuse(record->line, fmt::format("a file has changed since this job read it: {}\nDelete the "
                                       "lines of the jobs that read it, or name another file",
                                       job.text));
    }
    ++unchecked_;
  }
  record->is_taken = true;
  return record->failed;
}

void Journal::append(std::string_view line) {
  file_.write(line);
  constexpr double seconds_between_syncs = 1;
  if (since_sync_.seconds() < seconds_between_syncs) return;
  sync();
  since_sync_ = {};
}

void Journal::sync() const {
  if (is_regular_) file_.sync();
}

}  // namespace gamesum::cli
