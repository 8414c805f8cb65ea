// Every instruction runs on all lanes at once. Only when the vector code is unsure of a lane is the
// instruction repeated lane by lane, and only then does it matter which branches a lane takes.
#include "lab/expression/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text/spelling.hpp"
#include "graph/model/coordinates.hpp"
#include "lab/expression/syntax.hpp"

namespace gamesum::expression {

const Column& Evaluator::evaluate(Batch& batch, const LaneSet& wanted) {
  height_ = 0;
  branches_.clear();
  for (const Instruction& instruction : program_.code) run(instruction, batch, wanted);
  return pop();
}

void Evaluator::run(const Instruction& instruction, Batch& batch, const LaneSet& wanted) {
  switch (instruction.step) {
    case Step::constant:
      fill_lanes(*result_, instruction.argument);
      push_result();
      break;
    case Step::coordinate:
      push(batch.coordinate(instruction.argument));
      break;
    case Step::look_up:
      look_up(program_.tables[instruction.argument]);
      break;
    case Step::apply:
      apply(instruction, batch, wanted);
      break;
    case Step::then:
      branches_.push_back({stack_[height_ - 1].values, true});
      break;
    case Step::otherwise:
      branches_.back().taken_if = false;
      break;
    case Step::condition:
      push(*branches_.back().condition);
      break;
    case Step::choose: {
      const Column& otherwise = pop();
      const Column& then = pop();
      choose_by_lane(pop(), then, otherwise, *result_);
      branches_.pop_back();
      push_result();
    }
  }
}

void Evaluator::push(const Column& values) {
  if (height_ == stack_.size()) stack_.emplace_back();
  stack_[height_++].values = &values;
}

void Evaluator::push_result() {
  push(*result_);
  std::swap(stack_[height_ - 1].own, result_);
}

// A lane outside its branch can hold any index at all.
void Evaluator::look_up(const std::vector<std::int64_t>& table) {
  std::ranges::transform(pop(), result_->begin(), [&](std::int64_t index) {
    return static_cast<std::size_t>(index) < table.size() ? table[index] : 0;
  });
  push_result();
}

void Evaluator::apply(const Instruction& instruction, const Batch& batch, const LaneSet& wanted) {
  const Column& right = pop();
  const Column& left = is_unary(instruction.op) ? right : pop();
  if (!apply_to_columns(instruction.op, left, right, batch.size(), *result_)) {
    for_each_set_bit(wanted, [&](std::size_t lane) {
      const Exact exact = apply_exactly(instruction.op, left[lane], right[lane]);
      (*result_)[lane] = exact.value;
      if (exact.fault == nullptr || !takes_branches(lane)) return;
      if (program_.is_constant)
        throw NoValue(with_caret(exact.fault, program_.source, instruction.offset));
      reject(program_.source, instruction.offset,
             fmt::format("{} at position {}", exact.fault,
                         position_text(program_.game, batch.position(lane))));
    });
  }
  push_result();
}

bool Evaluator::takes_branches(std::size_t lane) const {
  return std::ranges::all_of(branches_, [lane](const Branch& branch) {
    return ((*branch.condition)[lane] != 0) == branch.taken_if;
  });
}

std::int64_t value_at(const Program& program, PositionId position) {
  Batch batch(program.game);
  batch.hold({&position, 1});
  return Evaluator(program).evaluate(batch, batch.all_lanes())[0];
}

}  // namespace gamesum::expression
