// Copies labels from the slabs of one layout to those of another.
#pragma once

#include <cstdint>
#include <span>

#include "solver/results/consumer.hpp"

namespace gamesum {

// Whether each slab of `coarse` is made of whole slabs of `fine`.
[[nodiscard]] bool refines(const Layout& fine, const Layout& coarse);

// Hands on slab `number` of `fine`, which lies within `whole`.
void cut_out(const Slab& whole, const Layout& fine, std::uint64_t number,
             FunctionRef<void(const Slab&)> take);

// Hands on all the slabs of `fine` that make up `whole`.
void recut(const Slab& whole, const Layout& fine, FunctionRef<void(const Slab&)> take);

}  // namespace gamesum
