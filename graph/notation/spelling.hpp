#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gamesum {

// A name in lower case and without blanks, since neither matters.
[[nodiscard]] std::string folded_name(std::string_view name);

// "did you mean 'nim'?" if one of `names` is near `word`, or else "choose from a, b, c".
[[nodiscard]] std::string suggestion(std::string_view word,
                                     std::span<const std::string_view> names);

}  // namespace gamesum
