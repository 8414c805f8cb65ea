#pragma once

#include "cli/framework/command.hpp"

namespace gamesum::mpi {

// The plain program's `solve`, shared among the ranks.
[[nodiscard]] cli::Command solve_command();

}  // namespace gamesum::mpi
