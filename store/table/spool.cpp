#include "store/table/spool.hpp"

#include <array>

#include "gamesum/error.hpp"
#include "store/table/format.hpp"

namespace gamesum::table {
namespace {

constexpr std::size_t record_head_bytes = 2 * number_bytes;

}  // namespace

Spool::Spool(const File& file, std::uint64_t identity, std::uint64_t length)
    : file_(file), identity_(identity), length_(length) {}

void Spool::add(std::uint64_t block, std::string_view content) {
  std::string record(record_head_bytes, '\0');
  append_sealed(record, {identity_, block}, content);
  const std::array<std::uint64_t, 2> head{block, record.size() - record_head_bytes};
  record.replace(0, record_head_bytes, chars_of(std::span(head.data(), head.size())));
  const std::scoped_lock lock(adding_);  // a kill then leaves no hole
  file_.write_at(length_, record);
  length_ += record.size();
}

bool Spool::starts_like_one(std::string_view bytes) {
  constexpr std::string_view zstd_magic = "\x28\xB5\x2F\xFD";
  return bytes.size() > record_head_bytes &&
         number_at(bytes.substr(number_bytes)) <= sealed_block_bytes &&
         bytes.substr(record_head_bytes).starts_with(zstd_magic);
}

Spool::Record Spool::record_from(std::uint64_t offset, std::string_view bytes) const {
  if (bytes.size() < record_head_bytes) refuse();
  const std::uint64_t size = number_at(bytes.substr(number_bytes));
  if (size > sealed_block_bytes || offset + record_head_bytes + size > length_) refuse();
  return {number_at(bytes), offset, size};
}

// Records can be millions and tiny, so it reads a page of them at a time.
void Spool::for_each_record(FunctionRef<void(const Record&)> visit) const {
  std::array<char, 8192> room{};
  for (std::uint64_t start = 0; start < length_;) {
    const std::string_view page(room.data(), file_.read_at(start, room));
    std::uint64_t used = 0;
    do {
      const Record record = record_from(start + used, page.substr(used));
      visit(record);
      used += record_head_bytes + record.sealed_bytes;
    } while (used + record_head_bytes <= page.size() && start + used < length_);
    start += used;
  }
}

void Spool::append_block(const Record& record, std::string& bytes) const {
  bytes.resize(bytes.size() + record.sealed_bytes);
  const std::span<char> sealed = std::span(bytes).last(record.sealed_bytes);
  if (file_.read_at(record.offset + record_head_bytes, sealed) < sealed.size() ||
      !is_intact({identity_, record.block}, chars_of(sealed))) {
    refuse();
  }
}

void Spool::check(const Resources& resources) const {
  std::string sealed;
  for_each_record([&](const Record& record) {
    resources.report(0);
    sealed.clear();
    append_block(record, sealed);
  });
}

void Spool::refuse() const {
  throw BadInput(
      damaged(file_.name(),
              "finished blocks are missing or altered. Remove its checkpoint to start afresh"));
}

}  // namespace gamesum::table
