// The building blocks of stored formats: 64-bit little-endian numbers, counted strings, checksums.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace gamesum {

static_assert(std::endian::native == std::endian::little, "files hold words as memory does");

inline constexpr std::size_t number_bytes = sizeof(std::uint64_t);

template <class Item>
[[nodiscard]] std::string_view chars_of(std::span<Item> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

template <class Item>
[[nodiscard]] std::span<char> writable_chars_of(std::span<Item> items) {
  return {reinterpret_cast<char*>(items.data()), items.size_bytes()};
}

// The first `count` bytes of a number, which must outlive them.
[[nodiscard]] inline std::string_view low_bytes(const std::uint64_t& number, std::size_t count) {
  return chars_of(std::span(&number, 1)).substr(0, count);
}

// XXH3, 64 bits.
[[nodiscard]] std::uint64_t checksum(std::string_view bytes, std::uint64_t seed = 0);

void append_number(std::string& bytes, std::uint64_t number);
void append_numbers(std::string& bytes, std::initializer_list<std::uint64_t> numbers);
void append_text(std::string& bytes, std::string_view text);

// Takes numbers and strings off the front of some bytes. Throws BadInput with `complaint` if one
// is cut short or out of range.
class ByteReader {
 public:
  ByteReader(std::string_view bytes, std::string complaint);

  [[nodiscard]] std::uint64_t number();
  [[nodiscard]] std::uint64_t number(std::uint64_t least, std::uint64_t most);
  [[nodiscard]] std::string_view text();

  // The length of a list of numbers or strings, which the bytes that are left must be able to hold.
  [[nodiscard]] std::uint64_t count();

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  void expect(bool condition) const;

 private:
  [[nodiscard]] std::string_view take(std::uint64_t size);

  std::string_view rest_;
  std::string complaint_;
};

// The number in the first eight bytes, which must be there.
[[nodiscard]] std::uint64_t number_at(std::string_view bytes);

}  // namespace gamesum
