#include "base/text/encoding.hpp"

#include <iconv.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>

#include "gamesum/error.hpp"

namespace gamesum {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::string normalised(std::string_view text, int options) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto length = utf8proc_map(bytes_of(text), std::ssize(text), &bytes,
                                   static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
  return length < 0 ? std::string(text) : std::string(bytes, bytes + length);
}

}  // namespace

std::optional<Encoding> wide_encoding(std::string_view start) {
  constexpr std::array<Encoding, 4> wide{{{"UTF-32LE", 4, {"\xFF\xFE\0\0", 4}},
                                          {"UTF-32BE", 4, {"\0\0\xFE\xFF", 4}},
                                          {"UTF-16LE", 2, "\xFF\xFE"},
                                          {"UTF-16BE", 2, "\xFE\xFF"}}};
  for (const Encoding& encoding : wide) {
    if (start.starts_with(encoding.mark)) return encoding;
  }
  start = start.substr(0, 1024);
  if (start.find('\0') == std::string_view::npos) return std::nullopt;
  const auto ascii_bytes = [&](const Encoding& encoding) {
    std::string text;
    append_as_utf8(start, encoding, text);
    return encoding.unit_bytes *
           std::ranges::count_if(text, [](char letter) { return letter >= '\t' && letter <= '~'; });
  };
  const Encoding best = std::ranges::max(wide, {}, ascii_bytes);
  return ascii_bytes(best) > start.size() / 4 ? std::optional(best) : std::nullopt;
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

std::size_t append_as_utf8(std::string_view bytes, const Encoding& encoding, std::string& text) {
  iconv_t decoder = iconv_open("UTF-8", encoding.name);
  if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
    throw BadInput(std::string("this system's iconv cannot read ") + encoding.name);
  }
  const std::unique_ptr<void, int (*)(iconv_t)> owner(decoder, iconv_close);
  char* in = const_cast<char*>(bytes.data());
  std::size_t unread = bytes.size();
  std::size_t room = 3 * bytes.size();
  text.resize(text.size() + room);
  char* out = text.data() + text.size() - room;
  while (iconv(decoder, &in, &unread, &out, &room) == SIZE_MAX && errno == EILSEQ) {
    // Windows itself reads the five gaps in its code page as Latin-1.
    const std::string stand_in = encoding.unit_bytes == 1 ? std::string{'\xC2', *in} : "\uFFFD";
    out += stand_in.copy(out, room);
    room -= stand_in.size();
    in += encoding.unit_bytes;
    unread -= encoding.unit_bytes;
  }
  text.resize(text.size() - room);
  return bytes.size() - unread;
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
  std::string text;
  append_as_utf8(bytes, {"WINDOWS-1252", 1}, text);
  return text;
}

std::string composed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : normalised(text, UTF8PROC_COMPOSE);
}

std::string caseless(std::string_view text) {
  return normalised(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
}

}  // namespace gamesum
