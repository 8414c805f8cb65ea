#pragma once

#include <functional>
#include <string>
#include <vector>

#include "graph/model/product.hpp"

namespace gamesum::bench {

struct NamedGame {
  std::string name;
  std::function<Product()> build;
};

// Seven sums of different shapes, each of about 10^9 positions.
[[nodiscard]] std::vector<NamedGame> sums();

// Games that no theory of sums answers.
[[nodiscard]] std::vector<NamedGame> studied_games();

}  // namespace gamesum::bench
