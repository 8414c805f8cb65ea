#include <algorithm>
#include <iterator>
#include <sstream>

#include "lab/theorems/embedded.hpp"
#include "lab/theorems/theorem.hpp"
#include "lab/theorems/theorem_file.hpp"

namespace gamesum {

std::vector<Theorem> catalogue() {
  std::vector<Theorem> all = digraph_theorems();
  std::ranges::move(sum_theorems(), std::back_inserter(all));
  for (const EmbeddedFile& embedded : embedded_theorem_files()) {
    std::istringstream text{std::string(embedded.text)};
    TextFile file(text, std::string(embedded.name));
    all.push_back(read_theorem(file));
  }
  std::vector<Theorem> true_claims_first;
  for (const bool holds : {true, false}) {
    for (const Theorem& theorem : all) {
      if (theorem.is_meant_to_hold == holds) true_claims_first.push_back(theorem);
    }
  }
  return true_claims_first;
}

}  // namespace gamesum
