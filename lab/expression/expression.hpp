#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/resources.hpp"
#include "graph/model/product.hpp"

namespace gamesum {

namespace expression {
struct Program;
}

// A formula over the coordinates x1, x2, ... of one game, in Python's notation. It never changes,
// so any number of threads may use it.
class Expression {
 public:
  // Throws BadInput, with a caret under the mistake. Computing with a term's names reads them all,
  // which is what `resources` bounds.
  Expression(std::string_view text, const Product& game, const Resources& resources = {});

  // Both throw BadInput, naming the position, on overflow or division by zero.
  [[nodiscard]] std::int64_t value_at(PositionId position) const;
  // Keeps the order. It works on whole vectors, so give it thousands of positions at a time.
  void keep_where_true(std::vector<PositionId>& positions) const;

  [[nodiscard]] const expression::Program& program() const { return *program_; }

 private:
  std::shared_ptr<const expression::Program> program_;
};

}  // namespace gamesum
