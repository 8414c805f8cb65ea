#pragma once

#include "base/function_ref.hpp"
#include "solver/results/values.hpp"
#include "solver/splitting/graded_table.hpp"

namespace gamesum::splitting {

// What the labelling of all grades shares.
struct Labelling {
  const Layers& layers;
  const Grades& grades;
  const HeapMasks& masks;
  GradedTable& table;
  FunctionRef<void()> poll;
};

// Labels a grade in every layer. The grades that it moves to must be done.
void label(const Labelling& labelling, Grade grade);

}  // namespace gamesum::splitting
