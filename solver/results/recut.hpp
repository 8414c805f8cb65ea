// Copies labels from the slabs of one layout to those of another.
#pragma once

#include <cstdint>
#include <span>

#include "solver/results/consumer.hpp"

namespace gamesum {

// Whether each slab of `coarse` is made of whole slabs of `fine`.
[[nodiscard]] bool refines(const Layout& fine, const Layout& coarse);

// The same game as one slab, whose bits are numbered as the positions are.
[[nodiscard]] Layout in_one_row(const Layout& layout);

// Hands on slab `number` of `fine`, which lies within `whole`.
void cut_out(const Slab& whole, const Layout& fine, std::uint64_t number,
             FunctionRef<void(const Slab&)> take);

// Copies the values of `part` to their places in the cells of the slab of `coarse` around it.
void paste_values(const Slab& part, const Layout& coarse, const Cells& cells);

// Hands on all the slabs of `fine` that make up `whole`.
void recut(const Slab& whole, const Layout& fine, FunctionRef<void(const Slab&)> take);

}  // namespace gamesum
