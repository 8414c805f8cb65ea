#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "lab/expression/batch.hpp"
#include "lab/expression/columns.hpp"
#include "lab/expression/program.hpp"

namespace gamesum::expression {

// Runs a program on batches. It is one thread's workspace.
class Evaluator {
 public:
  explicit Evaluator(const Program& program) : program_(program) {}

  // The values last until the next call. Throws BadInput if a wanted lane meets a fault.
  [[nodiscard]] const Column& evaluate(Batch& batch, const LaneSet& wanted);

 private:
  struct Slot {
    const Column* values = nullptr;  // its own, the batch's or those of a slot beneath
    std::unique_ptr<Column> own = std::make_unique<Column>();
  };

  struct Branch {
    const Column* condition = nullptr;
    bool taken_if = true;
  };

  void run(const Instruction& instruction, Batch& batch, const LaneSet& wanted);
  void push(const Column& values);
  const Column& pop() { return *stack_[--height_].values; }
  void push_result();
  void look_up(const std::vector<std::int64_t>& table);
  void apply(const Instruction& instruction, const Batch& batch, const LaneSet& wanted);
  [[nodiscard]] bool takes_branches(std::size_t lane) const;

  const Program& program_;
  std::vector<Slot> stack_;
  std::size_t height_ = 0;
  std::vector<Branch> branches_;
  std::unique_ptr<Column> result_ = std::make_unique<Column>();
};

[[nodiscard]] std::int64_t value_at(const Program& program, PositionId position);

}  // namespace gamesum::expression
