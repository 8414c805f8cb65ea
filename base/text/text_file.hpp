#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "base/text/encoding.hpp"

namespace gamesum {

// A user's text file, read as UTF-8 however it was saved: UTF-8, UTF-16 or UTF-32, with or without
// a byte-order mark, or Windows-1252; with LF, CRLF or CR. It streams, so a pipe will do.
// Every call throws BadInput, naming the file, if it cannot be read or is not text.
class TextFile {
 public:
  // The file may be compressed with gzip.
  explicit TextFile(const std::string& path);

  // Reads `stream`, which must outlive it; errors call it `name`.
  TextFile(std::istream& stream, std::string name);

  // The next line without its ending, valid until the next call. Throws BadInput as soon as a
  // line passes limits::line_bytes.
  [[nodiscard]] std::optional<std::string_view> next_line();

  // The start of what is still unread, for telling formats apart: about 64 kB, if there is that.
  [[nodiscard]] std::string_view peek();

  // All that is unread, with LF for line endings. Throws TooLarge if that passes `most_bytes`.
  [[nodiscard]] std::string rest(std::uint64_t most_bytes);

  [[nodiscard]] const std::string& name() const { return name_; }

  // Of the line that was read last. Numbers start at 1.
  [[nodiscard]] std::uint64_t line_number() const { return line_number_; }
  [[nodiscard]] std::string_view line_ending() const { return line_ending_; }

  // "NAME:LINE: what", or "NAME: what" for line 0.
  [[nodiscard]] std::string placed(std::uint64_t line, std::string_view what) const;

  // Throws BadInput with that text. The default is the line that was read last.
  [[noreturn]] void fail(std::string_view why) const { fail_at(line_number_, why); }
  [[noreturn]] void fail_at(std::uint64_t line, std::string_view why) const;

 private:
  bool read_more();
  [[nodiscard]] std::size_t find_line_end();

  std::function<std::size_t(char*)> read_chunk_;
  std::string name_;
  bool has_started_ = false;
  std::optional<Encoding> wide_;
  std::string undecoded_;  // the bytes of a character that a read cut short
  std::string text_;
  std::size_t unread_ = 0;  // where in `text_` the next line starts
  std::string mended_line_;
  std::uint64_t line_number_ = 0;
  std::string_view line_ending_;
};

}  // namespace gamesum
