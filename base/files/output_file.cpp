// The draft has no name while it is written, where the file system allows that, so that a killed
// process leaves nothing behind. It is renamed over the target, which is atomic.
#include "base/files/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <random>
#include <utility>

#include "base/files/bytes.hpp"
#include "gamesum/error.hpp"

namespace gamesum {
namespace {

namespace fs = std::filesystem;

fs::path draft_name_beside(const fs::path& target, std::string_view owner) {
  std::random_device random;
  const std::uint64_t seed =
      owner.empty() ? std::uint64_t{random()} << 32 | random() : checksum(owner);
  return folder_of(target) /
         fmt::format(".gamesum-{:016x}.tmp", checksum(target.filename().native(), seed));
}

// The file that writing to `path` should replace: a link stays, and its target changes.
fs::path file_to_replace(const fs::path& path) {
  if (path.empty()) throw BadInput("the name of the file to write is empty");
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::exists(status)) return path;
  if (!fs::is_regular_file(status)) return {};
  if (access(path.c_str(), W_OK) != 0) throw_file_error("write", path.native());
  return fs::canonical(path, error);
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, std::string_view owner)
    : target_(file_to_replace(path)),
      draft_(draft_name_beside(target_, owner)),
      file_(open_draft(path)) {}

OutputFile::~OutputFile() {
  if (draft_is_named_) unlink(draft_.c_str());
}

void OutputFile::remove(const fs::path& path, std::string_view owner) {
  unlink(path.c_str());
  unlink(draft_name_beside(path, owner).c_str());
}

File OutputFile::open_draft(const std::string& name) {
  constexpr int flags = O_WRONLY | O_CLOEXEC;
  constexpr mode_t mode = 0666;  // less the umask
  int descriptor = -1;
  if (target_.empty()) {
    descriptor = open(name.c_str(), flags);
  } else {
    unlink(draft_.c_str());
    const bool can_link_later = access("/proc/self/fd", X_OK) == 0;
    if (can_link_later) descriptor = open(folder_of(target_).c_str(), flags | O_TMPFILE, mode);
    draft_is_named_ = descriptor < 0;
    if (draft_is_named_) descriptor = open(draft_.c_str(), flags | O_CREAT | O_EXCL, mode);
  }
  if (descriptor < 0) throw_file_error("write", name);
  return {descriptor, name};
}

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t capacity = std::size_t{1} << 18;
  if (buffer_.size() + bytes.size() > capacity) flush();
  if (bytes.size() > capacity) {
    file_.write(bytes);
  } else {
    buffer_ += bytes;
  }
}

void OutputFile::flush() {
  file_.write(buffer_);
  buffer_.clear();
}

void OutputFile::commit() {
  flush();
  if (target_.empty()) return;
  if (struct stat earlier{}; stat(target_.c_str(), &earlier) == 0) {
    fchmod(file_.descriptor(), earlier.st_mode & ACCESSPERMS);
  }
  file_.sync();
  if (!std::exchange(draft_is_named_, true)) {
    const std::string self = fmt::format("/proc/self/fd/{}", file_.descriptor());
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, draft_.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      throw_file_error("write", file_.name());
    }
  }
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) throw_file_error("write", file_.name());
  draft_is_named_ = false;
  File::to_read(folder_of(target_)).sync();
}

}  // namespace gamesum
