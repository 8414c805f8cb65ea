// The part of a chain of links that is no tap: the terms that stay as they are.
#pragma once

#include "solver/sliced/kernels/program.hpp"
#include "solver/sliced/run/sinks.hpp"

namespace gamesum::sliced {

class Links {
 public:
  Links(const Plan& plan, Sinks& sinks);

  // Before a stage of a link's plane: where its term is stuck, it gets the link before.
  void add_staying_term(const StageOperands& stage, std::size_t plane);

  // After a stage of P: each link gets P where all terms up to its own may stay.
  void add_p(const StageOperands& stage) const;

  // Whether the compound is continued, and all terms but the row's own are stuck.
  [[nodiscard]] bool is_lone(WordOffset row) const;

 private:
  const Plan& plan_;
  Sinks& sinks_;
  bool is_continued_;
};

}  // namespace gamesum::sliced
