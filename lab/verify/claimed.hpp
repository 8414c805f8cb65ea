#pragma once

#include <string>
#include <vector>

#include "base/resources.hpp"
#include "base/text/text_file.hpp"
#include "graph/model/product.hpp"
#include "solver/results/bit_table.hpp"

namespace gamesum {

struct ClaimedTable {
  BitTable table;
  std::vector<std::string> remarks;  // on what was passed over, for the user to see
};

// Reads a CSV of P-positions, in any order. Throws BadInput, naming the line.
[[nodiscard]] ClaimedTable read_claimed(const Product& game, TextFile& file,
                                        const Resources& resources = {});

}  // namespace gamesum
