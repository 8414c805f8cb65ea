#include <algorithm>
#include <sstream>

#include "solver/theorems/embedded.hpp"
#include "solver/theorems/theorem.hpp"
#include "solver/theorems/theorem_file.hpp"

namespace gamesum {

std::vector<Theorem> catalogue() {
  std::vector<Theorem> all = digraph_theorems();
  std::ranges::move(sum_theorems(), std::back_inserter(all));
  for (const EmbeddedFile& embedded : embedded_theorem_files()) {
    std::istringstream text{std::string(embedded.text)};
    TextFile file(text, std::string(embedded.name));
    all.push_back(read_theorem(file));
  }
  std::ranges::stable_partition(all, &Theorem::is_meant_to_hold);
  return all;
}

}  // namespace gamesum
