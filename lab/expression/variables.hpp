// The variables of a sweep or of a theorem file, and text in which they stand for their values.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gamesum/error.hpp"

namespace gamesum {

using Variables = std::map<std::string, std::string, std::less<>>;

// Sound arithmetic that has no result for these values, as after a division by zero.
class NoValue : public BadInput {
 public:
  using BadInput::BadInput;
};

// Letters, digits and underscores.
[[nodiscard]] bool is_variable_name(std::string_view word);

[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

// Of an expression over those variables that are integers. Throws BadInput.
[[nodiscard]] std::int64_t value_of(std::string_view text, const Variables& variables);

// `text` with `$n` and `${n}` replaced by that variable's value, and `${2*n+1}` by its result.
// Throws BadInput; `giver` is what declares a variable, as in "--for".
[[nodiscard]] std::string substituted(std::string_view text, const Variables& variables,
                                      std::string_view giver);

// The trimmed items of "1..8, max(9, 3)". Throws BadInput if the brackets do not match.
[[nodiscard]] std::vector<std::string_view> split_outside_brackets(std::string_view text);

}  // namespace gamesum
