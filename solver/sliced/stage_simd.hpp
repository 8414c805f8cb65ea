// The kernels that run one stage of a program.
#pragma once

#include <cstdint>

#include "solver/sliced/columns.hpp"
#include "solver/sliced/program.hpp"

namespace gamesum::sliced {

// Kernels read, but never change, up to this many words past the last channel.
inline constexpr std::uint64_t overread_words = 8;

struct StageOperands {
  Word* channels = nullptr;
  const WordOffset* operands = nullptr;
  const WordOffset* carries = nullptr;  // null unless rows are split
  std::uint32_t cells = 0;
  std::uint32_t sources = 0;
  std::uint64_t cell_words = 0;
};

// ORs each cell's sources into it.
void gather(const StageOperands& stage);

// The same, and then resolves the cells side by side in `matrix`.
void gather_and_resolve(const StageOperands& stage, const Columns& columns, Word* matrix);

}  // namespace gamesum::sliced
