#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "base/files/file.hpp"
#include "store/table/format.hpp"

namespace gamesum::table {

// The parts of a table's file, each checked as it is read. Many threads may read at once.
class BlockReader {
 public:
  explicit BlockReader(const std::filesystem::path& path);

  [[nodiscard]] const std::string& name() const { return file_.name(); }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] std::string description() const;

  // `content` has the size that the description gives the block.
  void read(std::uint64_t block, std::span<char> content) const;

  // The planes of bytes of a block of so many values: 1, 2 or 4 of them.
  [[nodiscard]] std::string read_planes(std::uint64_t block, std::uint64_t values) const;

  // Against its checksum only.
  void check(std::uint64_t block) const;

 private:
  [[nodiscard]] std::string bytes_at(std::uint64_t offset, std::size_t size) const;
  [[nodiscard]] std::string sealed(std::uint64_t block) const;
  [[noreturn]] void refuse(std::uint64_t block) const;

  File file_;
  Header header_;
};

}  // namespace gamesum::table
