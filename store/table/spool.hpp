#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "base/files/file.hpp"
#include "base/function_ref.hpp"
#include "base/resources.hpp"

namespace gamesum::table {

// Where a table's blocks wait, sealed, in the order in which they were finished. A record is the
// block's number, its length and its bytes.
class Spool {
 public:
  // The first `length` bytes of the file are earlier records, and new ones follow them.
  Spool(const File& file, std::uint64_t identity, std::uint64_t length = 0);

  [[nodiscard]] static bool starts_like_one(std::string_view bytes);

  [[nodiscard]] const File& file() const { return file_; }
  [[nodiscard]] std::uint64_t length() const { return length_; }

  // From many threads at once.
  void add(std::uint64_t block, std::string_view content);

  struct Record {
    std::uint64_t block = 0;
    std::uint64_t offset = 0;
    std::uint64_t sealed_bytes = 0;
  };

  // These two throw BadInput for damage. Only `append_block` reads a block, and checks it.
  void for_each_record(FunctionRef<void(const Record&)> visit) const;
  void append_block(const Record& record, std::string& bytes) const;

  // Reads every block against its checksum.
  void check(const Resources& resources) const;

  [[noreturn]] void refuse() const;

 private:
  [[nodiscard]] Record record_from(std::uint64_t offset, std::string_view bytes) const;

  const File& file_;
  std::uint64_t identity_;
  std::uint64_t length_;
  std::mutex adding_;
};

}  // namespace gamesum::table
