#pragma once

#include <span>

#include "solver/sliced/plan/plan.hpp"
#include "store/checkpoint/durable.hpp"
#include "store/checkpoint/team.hpp"

namespace gamesum::checkpoint {

// `solve_durably` for a game that has a sweep, as one rank of a team. In the end the leader's
// consumers have the findings of all. With no file named, it only shares the work.
void sweep_durably(const Product& game, const Forecast& forecast, Team& team,
                   const Resources& resources, std::span<PortableConsumer* const> consumers,
                   const Durability& durability);

}  // namespace gamesum::checkpoint
