#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace gamesum {

// Whether the first cell of `row` is #NAME?, which a spreadsheet makes of the name -a, or its like.
// Such a row is no comment.
[[nodiscard]] inline bool starts_with_spreadsheet_error(std::string_view row) {
  constexpr std::array<std::string_view, 6> errors{"#NAME?",  "#VALUE!", "#REF!",
                                                   "#DIV/0!", "#NUM!",   "#N/A"};
  return row.starts_with('#') &&
         std::ranges::find(errors, row.substr(0, row.find_first_of(",;\t"))) != errors.end();
}

}  // namespace gamesum
