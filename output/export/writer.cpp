#include "output/export/writer.hpp"

#include <fmt/format.h>

#include <array>

namespace gamesum {

std::string_view name_of(Column column) {
  constexpr std::array<std::string_view, 4> names{"", "outcome", "grundy", "remoteness"};
  return names.at(static_cast<std::size_t>(column));
}

TextBuffer& TextBuffer::operator<<(std::string_view text) {
  constexpr std::size_t capacity = std::size_t{1} << 16;
  if (text_.size() + text.size() >= capacity) flush();
  if (text.size() >= capacity) {
    write_(text);
  } else {
    text_ += text;
  }
  return *this;
}

TextBuffer& TextBuffer::operator<<(std::uint64_t number) {
  const fmt::format_int digits(number);
  return *this << std::string_view(digits.data(), digits.size());
}

void TextBuffer::flush() {
  write_(text_);
  text_.clear();
}

}  // namespace gamesum
