#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/files/file.hpp"

namespace gamesum {

// A file that appears under its name only when it is whole and synced. Until `commit`, an earlier
// file of that name stays as it was, whatever befalls the process. A device or a pipe is written
// directly. Errors are those of File.
class OutputFile {
 public:
  // Throws at once if the file cannot be made, so open it before any long work.
  //
  // A kill can leave a hidden draft behind. A writer who holds a lock names it as `owner`: its
  // draft then always has one name, and the next of that owner's clears it away.
  explicit OutputFile(const std::filesystem::path& path, std::string_view owner = {});
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Appends, through a buffer.
  void write(std::string_view bytes);

  void commit();

  // Removes the file, and any draft of it that `owner` left.
  static void remove(const std::filesystem::path& path, std::string_view owner);

 private:
  [[nodiscard]] File open_draft(const std::string& name);
  void flush();

  std::filesystem::path target_;  // empty for a device or a pipe
  std::filesystem::path draft_;
  bool draft_is_named_ = false;
  File file_;
  std::string buffer_;
};

}  // namespace gamesum
