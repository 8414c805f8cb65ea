#include "base/text/text_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <istream>
#include <memory>
#include <system_error>
#include <utility>

#include "base/limits.hpp"
#include "base/units.hpp"
#include "gamesum/error.hpp"

namespace gamesum {
namespace {

constexpr std::size_t text_chunk_bytes = std::size_t{1} << 16;

// zlib unpacks a file that is compressed with gzip, and passes on any other as it is.
auto file_reader(const std::string& path) {
  if (std::error_code unknown; std::filesystem::is_directory(path, unknown)) {
    throw BadInput(fmt::format("cannot read {}: it is a folder", path));
  }
  gzFile opened = gzopen(path.c_str(), "rbe");
  if (opened == nullptr) {
    throw BadInput(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  }
  return [file = std::shared_ptr<gzFile_s>(opened, gzclose)](char* bytes) {
    const int count = gzread(file.get(), bytes, text_chunk_bytes);
    int error = Z_OK;
    const char* const message = gzerror(file.get(), &error);  // it starts with the path
    if (error == Z_OK) return static_cast<std::size_t>(count);
    throw BadInput(fmt::format("cannot {} {}", error == Z_ERRNO ? "read" : "unpack", message));
  };
}

// Files that were joined have a byte-order mark at each seam, and DOS ended a file with Ctrl-Z.
std::string_view without_marks(std::string_view line) {
  while (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  if (line.ends_with('\x1a')) line.remove_suffix(1);
  return line;
}

void end_lines_with_lf(std::string& text) {
  auto kept = text.begin();
  char before = 0;
  for (const char letter : text) {
    if (letter != '\n' || before != '\r') *kept++ = letter == '\r' ? '\n' : letter;
    before = letter;
  }
  text.erase(kept, text.end());
}

}  // namespace

TextFile::TextFile(const std::string& path) : read_chunk_(file_reader(path)), name_(path) {}

TextFile::TextFile(std::istream& stream, std::string name) : name_(std::move(name)) {
  read_chunk_ = [&stream, called = name_](char* bytes) {
    stream.read(bytes, text_chunk_bytes);
    if (stream.bad()) throw BadInput(fmt::format("cannot read {}: input error", called));
    return static_cast<std::size_t>(stream.gcount());
  };
}

std::optional<std::string_view> TextFile::next_line() {
  const std::size_t length = find_line_end();
  const std::string_view unread = std::string_view(text_).substr(unread_);
  if (unread.empty()) return std::nullopt;
  ++line_number_;
  line_ending_ = {};
  for (const std::string_view ending : {"\n", "\r", "\r\n", "\r\r\n"}) {
    if (unread.substr(length).starts_with(ending)) line_ending_ = ending;
  }
  unread_ += length + line_ending_.size();
  const std::string_view line = without_marks(unread.substr(0, length));
  if (is_utf8(line)) return line;
  mended_line_ = from_windows_1252(line);
  return mended_line_;
}

// The length of the next line, once it and its whole ending are in `text_`.
std::size_t TextFile::find_line_end() {
  constexpr std::size_t longest_ending = 3;  // CRLF that was converted to CRLF again
  for (std::size_t length = 0;;) {
    const std::string_view unread = std::string_view(text_).substr(unread_);
    while (length < unread.size() && unread[length] != '\n' && unread[length] != '\r') ++length;
    if (length > limits::line_bytes) {
      fail_at(line_number_ + 1, fmt::format("the line is longer than the limit of {} bytes",
                                            with_commas(limits::line_bytes)));
    }
    if (length + longest_ending <= unread.size() || !read_more()) return length;
  }
}

std::string_view TextFile::peek() {
  while (text_.size() - unread_ < text_chunk_bytes / 2 && read_more()) continue;
  return without_marks(std::string_view(text_).substr(unread_));
}

std::string TextFile::rest(std::uint64_t most_bytes) {
  do {
    if (text_.size() - unread_ > most_bytes) {
      throw TooLarge(fmt::format("{} does not fit in memory: there is room for {} of its text",
                                 name_, bytes_text(static_cast<double>(most_bytes))));
    }
  } while (read_more());
  std::string text(without_marks(std::exchange(text_, {})));
  end_lines_with_lf(text);
  if (is_utf8(text)) return text;
  return from_windows_1252(text);
}

std::string TextFile::placed(std::uint64_t line, std::string_view what) const {
  return fmt::format("{}{}: {}", name_, line == 0 ? "" : fmt::format(":{}", line), what);
}

void TextFile::fail_at(std::uint64_t line, std::string_view why) const {
  throw BadInput(placed(line, why));
}

// Drops the text that was read and appends a chunk. False at the end of the file.
bool TextFile::read_more() {
  text_.erase(0, std::exchange(unread_, 0));
  const std::size_t held = undecoded_.size();
  undecoded_.resize(held + text_chunk_bytes);
  undecoded_.resize(held + read_chunk_(undecoded_.data() + held));
  if (undecoded_.size() == held) {
    // A shell that appends to UTF-16 leaves a lone line feed.
    if (held == 0 || undecoded_ == "\n") return false;
    throw BadInput(fmt::format("{} is cut short: it ends in the middle of a character", name_));
  }
  if (!std::exchange(has_started_, true)) {
    if (const auto kind = binary_kind(undecoded_)) {
      throw BadInput(fmt::format("{} is not a text file: it is {}", name_, *kind));
    }
    wide_ = wide_encoding(undecoded_);
  }
  const std::size_t known = text_.size();
  if (!wide_) text_ += undecoded_;  // only a whole line shows whether it is UTF-8
  undecoded_.erase(0, wide_ ? append_as_utf8(undecoded_, *wide_, text_) : undecoded_.size());
  if (text_.find('\0', known) != std::string::npos) {
    throw BadInput(fmt::format("{} is not a text file: it has zero bytes in it", name_));
  }
  return true;
}

}  // namespace gamesum
