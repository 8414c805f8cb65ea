#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "base/resources.hpp"
#include "graph/model/product.hpp"
#include "lab/expression/batch.hpp"
#include "output/plot/chart.hpp"
#include "solver/results/layout.hpp"

namespace gamesum::plot {

// Something to plot along or to hold fixed: a coordinate or, where all a term's names are lists of
// as many integers, one entry of the list.
struct Dimension {
  Scale scale;
  std::size_t coordinate = 0;
  std::vector<std::uint64_t> by_rank;  // a name's place on the scale; empty if that is its rank
  std::optional<std::size_t> axis;     // the axis of the product whose digit is its place, if any
  const Component* component = nullptr;
  std::uint64_t usual = 0;  // the place at which it is held if the user gives none
};

// A plane through a game: its first two dimensions that are not fixed, with the others held.
class View {
 public:
  // Each of `slices` is like "x3=5" or "x3=5,x4=0". Throws BadInput. The game must outlive it.
  View(const Product& game, std::span<const std::string> slices, const Resources& resources = {});

  [[nodiscard]] const Product& game() const { return game_; }
  [[nodiscard]] const Scale& x() const { return free_[0].scale; }
  [[nodiscard]] Scale y() const { return free_.size() > 1 ? free_[1].scale : Scale{}; }
  [[nodiscard]] std::uint64_t cells() const { return x().cells() * y().cells(); }

  // "x3 = 5, x4 = 0"
  [[nodiscard]] std::string held_text() const;

  // Whether some points of the plane may be no position of the game.
  [[nodiscard]] bool has_holes() const;

  [[nodiscard]] bool may_cross(const Layout& layout, std::uint64_t slab) const;

  // Calls visit(lane, cell) for those of a batch's positions that lie in the plane.
  void place(expression::Batch& batch, FunctionRef<void(std::size_t, std::uint64_t)> visit) const;

 private:
  void hold(const std::string& slice);

  const Product& game_;
  std::vector<Dimension> free_;
  std::vector<Dimension> held_;  // each at its `usual`
};

}  // namespace gamesum::plot
