#pragma once

#include <span>

#include "solver/checkpoint/durable.hpp"
#include "solver/checkpoint/team.hpp"
#include "solver/sliced/plan.hpp"

namespace gamesum::checkpoint {

// `solve_durably` for a game that has a sweep, as one rank of a team. In the end the leader's sinks
// have the findings of all. With no file named, it only shares the work.
void sweep_durably(const sliced::Plan& plan, Team& team, const Resources& resources,
                   std::span<PortableSink* const> sinks, const Durability& durability);

}  // namespace gamesum::checkpoint
