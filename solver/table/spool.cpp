#include "solver/table/spool.hpp"

#include <array>
#include <tuple>

#include "gamesum/error.hpp"
#include "solver/table/format.hpp"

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
  file_.write_at(length_.fetch_add(record.size()), record);
}

Spool::Record Spool::record_at(std::uint64_t offset) const {
  std::array<std::uint64_t, 2> head{};
  const std::size_t count =
      file_.read_at(offset, writable_chars_of(std::span<std::uint64_t>(head)));
  const auto [block, size] = head;
  if (count < record_head_bytes || size > sealed_block_bytes ||
      offset + record_head_bytes + size > length_) {
    refuse();
  }
  return {block, offset, size};
}

void Spool::for_each_record(FunctionRef<void(const Record&)> visit) const {
  for (std::uint64_t offset = 0; offset < length_;) {
    const Record record = record_at(offset);
    visit(record);
    offset += record_head_bytes + record.sealed_bytes;
  }
}

std::string Spool::sealed_at(std::uint64_t offset) const {
  const Record record = record_at(offset);
  std::string sealed(record.sealed_bytes, '\0');
  if (file_.read_at(offset + record_head_bytes, sealed) < sealed.size() ||
      !is_intact({identity_, record.block}, sealed)) {
    refuse();
  }
  return sealed;
}

void Spool::check(const Resources& resources) const {
  for_each_record([&](const Record& record) {
    resources.report(0);
    std::ignore = sealed_at(record.offset);
  });
}

void Spool::refuse() const {
  throw BadInput(
      damaged(file_.name(),
              "finished blocks are missing or altered. Remove its checkpoint to start afresh"));
}

}  // namespace gamesum::table
