#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "solver/io/file.hpp"

namespace gamesum {

// A file that appears under its name only when it is whole and synced. Until `commit`, an earlier
// file of that name stays as it was, whatever befalls the process. A device or a pipe is written
// directly. Errors are those of File.
class OutputFile {
 public:
  // Throws at once if the file cannot be made, so open it before any long work.
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  // Appends, through a buffer.
  void write(std::string_view bytes);

  void commit();

 private:
  [[nodiscard]] File open_draft(const std::string& name);
  void flush();

  std::filesystem::path target_;  // empty for a device or a pipe
  std::filesystem::path draft_;   // the draft's name, while it has one
  File file_;
  std::string buffer_;
};

}  // namespace gamesum
