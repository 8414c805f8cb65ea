#include "store/checkpoint/run_files.hpp"

#include <fmt/format.h>

#include <utility>

#include "gamesum/error.hpp"
#include "store/checkpoint/checkpoint_file.hpp"
#include "store/table/spool.hpp"

namespace gamesum::checkpoint {
namespace {

// The user never named these files, so what is in one may be somebody's work.
void refuse_a_stranger(const std::filesystem::path& path, bool (*is_ours)(std::string_view)) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) return;
  if (std::filesystem::is_regular_file(path, error)) {
    std::string start(64, '\0');
    start.resize(File::to_read(path).read_at(0, start));
    if (start.empty() || is_ours(start)) return;
  }
  throw BadInput(fmt::format(
      "the checkpoint needs the name {}, which another file has; move that, or name another "
      "--checkpoint",
      path.string()));
}

}  // namespace

RunFiles::RunFiles(std::filesystem::path name, std::uint64_t rank)
    : name_(std::move(name)), rank_(rank), spool_(lock()) {}

RunFiles::~RunFiles() {
  std::error_code error;
  const std::filesystem::path path = spool_.name();
  if (!has_checkpoint() || std::filesystem::is_empty(path, error)) {
    std::filesystem::remove(path, error);
  }
}

File RunFiles::lock() const {
  std::error_code error;
  if (const auto status = std::filesystem::status(name_, error);
      exists(status) && !is_regular_file(status)) {
    throw BadInput(fmt::format("the checkpoint {} must be an ordinary file", name_.string()));
  }
  refuse_a_stranger(spool_path(rank_), table::Spool::starts_like_one);
  for (std::uint64_t generation = 0; rank_ > 0 && generation < 2; ++generation) {
    refuse_a_stranger(state_path(generation), starts_like_checkpoint);
  }
  std::optional<File> file = File::locked(spool_path(rank_));
  if (!file) {
    throw BadInput(
        fmt::format("another run is using {}; wait for it, or name another file", name_.string()));
  }
  return std::move(*file);
}

std::filesystem::path RunFiles::spool_path(std::uint64_t rank) const {
  return name_.string() + (rank == 0 ? ".blocks" : fmt::format(".{}.blocks", rank));
}

std::filesystem::path RunFiles::state_path(std::uint64_t generation) const {
  return name_.string() + (rank_ == 0 ? "" : fmt::format(".{}.{}", rank_, generation % 2));
}

bool RunFiles::has_checkpoint() const {
  std::error_code error;
  return std::filesystem::file_size(name_, error) > 0 && !error;
}

void RunFiles::remove_states() const {
  for (const std::uint64_t generation : {0, 1}) remove_checkpoint(state_path(generation));
}

}  // namespace gamesum::checkpoint
