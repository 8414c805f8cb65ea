#pragma once

#include <string_view>
#include <vector>

namespace gamesum {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

// The files of theorems/, by name. cmake/theorems.cmake writes the definition.
[[nodiscard]] std::vector<EmbeddedFile> embedded_theorem_files();

}  // namespace gamesum
