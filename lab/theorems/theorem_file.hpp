#pragma once

#include "base/text/text_file.hpp"
#include "lab/theorems/theorem.hpp"

namespace gamesum {

// Reads a game and a formula in the format of docs/lab.md. Paths in the game start from the file's
// folder. Reading it and testing it throw BadInput, naming the line.
[[nodiscard]] Theorem read_theorem(TextFile& file);

}  // namespace gamesum
