#pragma once

#include <memory>

#include "base/resources.hpp"
#include "solver/sliced/run/halos.hpp"
#include "solver/sliced/run/slab_labeller.hpp"

namespace gamesum::sliced {

// For a plan of Grundy values or remoteness.
[[nodiscard]] std::unique_ptr<SlabLabeller> value_labeller(const Plan& plan, HaloStore& halos,
                                                           const Resources& resources);

}  // namespace gamesum::sliced
