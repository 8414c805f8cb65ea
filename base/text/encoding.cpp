#include "base/text/encoding.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

namespace gamesum {
namespace {

constexpr char32_t last_code_point = 0x10FFFF;
constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_high_surrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
constexpr bool is_character(char32_t code) {
  return code <= last_code_point && !is_high_surrogate(code) && !is_low_surrogate(code);
}

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

void append_character(char32_t code, std::string& text) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(bytes.begin(), bytes.begin() + length);
}

char32_t code_unit_at(std::string_view bytes, std::size_t at, Encoding encoding) {
  char32_t unit = 0;
  for (std::size_t i = 0; i < encoding.unit_bytes; ++i) {
    const std::size_t next = encoding.big_endian ? i : encoding.unit_bytes - 1 - i;
    unit = unit << 8 | static_cast<unsigned char>(bytes[at + next]);
  }
  return unit;
}

// How many of the first units would be ASCII characters in this encoding, in bytes.
std::size_t ascii_bytes(std::string_view start, Encoding encoding) {
  std::size_t bytes = 0;
  for (std::size_t at = 0; at + encoding.unit_bytes <= start.size(); at += encoding.unit_bytes) {
    const char32_t unit = code_unit_at(start, at, encoding);
    if (unit >= '\t' && unit <= '~') bytes += encoding.unit_bytes;
  }
  return bytes;
}

}  // namespace

Encoding guess_encoding(std::string_view start) {
  constexpr std::array<Encoding, 4> wide{{{4, false}, {4, true}, {2, false}, {2, true}}};
  for (const Encoding encoding : wide) {
    if (start.size() >= encoding.unit_bytes && code_unit_at(start, 0, encoding) == 0xFEFF) {
      return encoding;
    }
  }
  start = start.substr(0, 1024);
  const Encoding best =
      std::ranges::max(wide, {}, [&](Encoding encoding) { return ascii_bytes(start, encoding); });
  return ascii_bytes(start, best) > start.size() / 4 ? best : Encoding{};
}

std::optional<std::string_view> binary_kind(std::string_view start) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kinds{{
      {"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or unpack it"},
      {"\xD0\xCF\x11\xE0", "an Office document; save it as CSV or plain text"},
      {"\x1F\x8B", "compressed with gzip; unpack it first"},
      {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"},
      {"\xFD\x37zXZ", "compressed with xz; unpack it first"},
      {"%PDF-", "a PDF document"},
      {"{\\rtf", "rich text; save it as plain text"},
  }};
  for (const auto& [magic, kind] : kinds) {
    if (start.starts_with(magic)) return kind;
  }
  return std::nullopt;
}

std::size_t append_as_utf8(std::string_view bytes, Encoding encoding, std::string& text) {
  const std::size_t width = encoding.unit_bytes;
  if (width == 1) {
    text += bytes;
    return bytes.size();
  }
  std::size_t at = 0;
  for (; at + width <= bytes.size(); at += width) {
    char32_t code = code_unit_at(bytes, at, encoding);
    if (width == 2 && is_high_surrogate(code)) {
      if (at + 2 * width > bytes.size()) break;
      if (const char32_t low = code_unit_at(bytes, at + width, encoding); is_low_surrogate(low)) {
        code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        at += width;
      }
    }
    append_character(is_character(code) ? code : replacement_character, text);
  }
  return at;
}

bool is_ascii(std::string_view text) {
  return std::ranges::none_of(text, [](char letter) { return (letter & 0x80) != 0; });
}

bool is_utf8(std::string_view text) {
  if (is_ascii(text)) return true;
  for (utf8proc_int32_t code = 0; !text.empty();) {
    const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
    if (length < 0) return false;
    text.remove_prefix(length);
  }
  return true;
}

std::string from_windows_1252(std::string_view bytes) {
  // The code page is Latin-1 but for these, from 0x80 on.
  constexpr std::u32string_view differing = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(differing.size() == 0x20);
  std::string text;
  for (const char letter : bytes) {
    const char32_t code = static_cast<unsigned char>(letter);
    append_character(code >= 0x80 && code < 0xA0 ? differing[code - 0x80] : code, text);
  }
  return text;
}

std::string composed(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &bytes, UTF8PROC_COMPOSE);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

}  // namespace gamesum
