#include "output/export/writer.hpp"

#include <array>
#include <charconv>

namespace gamesum {

std::string_view name_of(Column column) {
  constexpr std::array<std::string_view, 4> names{"", "outcome", "grundy", "remoteness"};
  return names.at(static_cast<std::size_t>(column));
}

TextBuffer& TextBuffer::operator<<(std::string_view text) {
  constexpr std::size_t capacity = std::size_t{1} << 16;
  if (text_.size() >= capacity) flush();
  text_ += text;
  return *this;
}

TextBuffer& TextBuffer::operator<<(std::uint64_t number) {
  std::array<char, 20> digits{};
  return *this << std::string_view(digits.begin(),
                                   std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void TextBuffer::flush() {
  write_(text_);
  text_.clear();
}

}  // namespace gamesum
