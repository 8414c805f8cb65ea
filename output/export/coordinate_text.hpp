#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "graph/model/product.hpp"

namespace gamesum {

// Spells the coordinates of one position after another. Sorted positions share their first terms,
// so it respells only from the first term that differs.
class CoordinateText {
 public:
  using Quote = std::string (*)(std::string_view name);

  // Each coordinate follows its own prefix.
  CoordinateText(const Product& game, std::vector<std::string> prefixes, Quote quote);

  // "3,5,a"
  [[nodiscard]] static CoordinateText csv(const Product& game);

  // Valid until the next call.
  [[nodiscard]] std::string_view of(PositionId position);

 private:
  struct SpeltTerm {
    std::size_t first_coordinate = 0;
    Vertex vertex = 0;
    std::size_t text_end = 0;
  };

  void spell(std::size_t term, Vertex vertex);

  const Product& game_;
  std::vector<std::string> prefixes_;
  Quote quote_;
  std::vector<SpeltTerm> terms_;
  std::vector<std::uint64_t> integers_;
  std::string text_;
};

// "x1,x2,x3"
[[nodiscard]] std::string csv_header(const Product& game);

}  // namespace gamesum
