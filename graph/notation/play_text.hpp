// The rules of play as users spell them.
#pragma once

#include <string>
#include <string_view>

#include "gamesum/play.hpp"

namespace gamesum {

// "normal" or "misere", then whatever else is not the default: "misere, pass=nonzero, moore:2".
[[nodiscard]] std::string play_text(const Play& play);

// `play` with the compound that the value of --compound names. Throws BadInput.
[[nodiscard]] Play with_compound(Play play, std::string_view text);

// The value of --pass: "nonzero", or "" or "true" for the flag alone. Throws BadInput.
[[nodiscard]] Pass parse_pass(std::string_view text);

}  // namespace gamesum
