#include "lab/expression/expression.hpp"

#include <algorithm>
#include <span>

#include "lab/expression/evaluator.hpp"

namespace gamesum {

Expression::Expression(std::string_view text, const Product& game, const Resources& resources)
    : program_(std::make_shared<expression::Program>(expression::compile(text, game, resources))) {}

std::int64_t Expression::value_at(PositionId position) const {
  return expression::value_at(*program_, position);
}

void Expression::keep_where_true(std::vector<PositionId>& positions) const {
  expression::Batch batch(program_->game);
  expression::Evaluator evaluator(*program_);
  std::size_t kept = 0;
  for (std::span<const PositionId> rest(positions); !rest.empty();
       rest = rest.subspan(batch.size())) {
    batch.hold(rest.first(std::min(rest.size(), expression::batch_lanes)));
    const expression::Column& values = evaluator.evaluate(batch, batch.all_lanes());
    for (std::size_t lane = 0; lane < batch.size(); ++lane) {
      if (values[lane] != 0) positions[kept++] = rest[lane];
    }
  }
  positions.resize(kept);
}

}  // namespace gamesum
