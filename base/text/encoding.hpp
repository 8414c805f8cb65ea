// From the encodings in which people save text to UTF-8, which is all that the rest sees.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gamesum {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

struct Encoding {
  const char* name;  // as iconv knows it
  std::size_t unit_bytes;
  std::string_view mark;
};

// UTF-16 or UTF-32, if a file's first bytes have its byte-order mark or are largely ASCII in it.
[[nodiscard]] std::optional<Encoding> wide_encoding(std::string_view start);

// What a file that starts like this is, with advice, if it is a well-known kind that is not text.
[[nodiscard]] std::optional<std::string_view> binary_kind(std::string_view start);

// Appends the whole characters of `bytes` to `text`, and returns how many bytes they took.
std::size_t append_as_utf8(std::string_view bytes, const Encoding& encoding, std::string& text);

[[nodiscard]] bool is_ascii(std::string_view text);
[[nodiscard]] bool is_utf8(std::string_view text);
[[nodiscard]] std::string from_windows_1252(std::string_view bytes);

// With accents joined to their letters (NFC), so that a name is the same however it was typed.
[[nodiscard]] std::string composed(std::string_view text);

// Also without case, full-width forms and invisible characters, to find names that look alike.
[[nodiscard]] std::string caseless(std::string_view text);

}  // namespace gamesum
