// Help with what users mistype: the nearest name, and a caret under the place.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace gamesum {

// A name in lower case and without blanks, since neither matters.
[[nodiscard]] std::string folded_name(std::string_view name);

// "did you mean 'nim'?" if one of `names` is near `word`, or else "choose from a, b, c".
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string_view> names);

// Three lines: `cause`, the part of `text` around byte `offset`, and a caret under that place.
[[nodiscard]] std::string with_caret(std::string_view cause, std::string_view text,
                                     std::size_t offset);

}  // namespace gamesum
