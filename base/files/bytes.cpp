#include "base/files/bytes.hpp"

#include <xxhash.h>

#include <cstring>
#include <utility>

#include "gamesum/error.hpp"

namespace gamesum {

std::uint64_t checksum(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

void append_number(std::string& bytes, std::uint64_t number) {
  bytes += chars_of(std::span(&number, 1));
}

void append_numbers(std::string& bytes, std::initializer_list<std::uint64_t> numbers) {
  bytes += chars_of(std::span(numbers));
}

void append_text(std::string& bytes, std::string_view text) {
  append_number(bytes, text.size());
  bytes += text;
}

std::uint64_t number_at(std::string_view bytes) {
  std::uint64_t number = 0;
  std::memcpy(&number, bytes.data(), number_bytes);
  return number;
}

ByteReader::ByteReader(std::string_view bytes, std::string complaint)
    : rest_(bytes), complaint_(std::move(complaint)) {}

void ByteReader::expect(bool condition) const {
  if (!condition) throw BadInput(complaint_);
}

std::string_view ByteReader::take(std::uint64_t size) {
  expect(size <= rest_.size());
  return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

std::uint64_t ByteReader::number() { return number_at(take(number_bytes)); }

std::uint64_t ByteReader::number(std::uint64_t least, std::uint64_t most) {
  const std::uint64_t value = number();
  expect(least <= value && value <= most);
  return value;
}

std::string_view ByteReader::text() { return take(number()); }

std::uint64_t ByteReader::count() {
  const std::uint64_t value = number();
  expect(value <= rest_.size() / number_bytes);
  return value;
}

}  // namespace gamesum
