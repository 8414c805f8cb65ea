// An index entry needs no checksum of its own: a wrong one delimits other bytes, which then fail
// the block's.
#include "store/table/block_reader.hpp"

#include <fmt/format.h>

#include "gamesum/error.hpp"

namespace gamesum::table {
namespace {

File open_table(const std::filesystem::path& path) {
  if (std::error_code error; std::filesystem::is_other(path, error)) {
    throw BadInput(
        fmt::format("{} is a pipe or a device; a table must be an ordinary file", path.string()));
  }
  return File::to_read(path);
}

}  // namespace

BlockReader::BlockReader(const std::filesystem::path& path) : file_(open_table(path)) {
  std::string bytes(header_bytes, '\0');
  bytes.resize(file_.read_at(0, bytes));
  header_ = decode_header(bytes, file_.size(), name());
}

std::string BlockReader::bytes_at(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  if (file_.read_at(offset, bytes) < size) {
    throw BadInput(fmt::format("{} is truncated: it has shrunk since it was opened", name()));
  }
  return bytes;
}

std::string BlockReader::description() const {
  std::string bytes = bytes_at(header_bytes, header_.description_bytes);
  if (checksum(bytes) != header_.identity) {
    throw BadInput(damaged(name(), "the description of its game fails its checksum"));
  }
  return bytes;
}

std::string BlockReader::sealed(std::uint64_t block) const {
  const std::string entries =
      bytes_at(header_.index_offset() + block * number_bytes, 2 * number_bytes);
  const std::uint64_t begin = number_at(entries);
  const std::uint64_t end = number_at(std::string_view(entries).substr(number_bytes));
  if (begin > end || end > header_.index_offset() || end - begin > sealed_block_bytes) {
    refuse(block);
  }
  return bytes_at(begin, end - begin);
}

void BlockReader::read(std::uint64_t block, std::span<char> content) const {
  if (unseal({header_.identity, block}, sealed(block), content) != content.size()) refuse(block);
}

std::string BlockReader::read_planes(std::uint64_t block, std::uint64_t values) const {
  std::string planes(values * sizeof(std::uint32_t), '\0');
  const std::size_t size = unseal({header_.identity, block}, sealed(block), planes).value_or(0);
  if (size != values && size != 2 * values && size != 4 * values) refuse(block);
  planes.resize(size);
  return planes;
}

void BlockReader::check(std::uint64_t block) const {
  if (!is_intact({header_.identity, block}, sealed(block))) refuse(block);
}

void BlockReader::refuse(std::uint64_t block) const {
  throw BadInput(damaged(name(), fmt::format("block {} fails its checksum", block)));
}

}  // namespace gamesum::table
