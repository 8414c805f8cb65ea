#include "solver/sliced/plan/circuit.hpp"

#include <algorithm>
#include <numeric>

namespace gamesum::sliced {
namespace {

class CircuitBuilder {
 public:
  CircuitBuilder(const Product& game, const Shape& shape, const Geometry& geometry)
      : game_(game), shape_(shape), geometry_(geometry) {}

  Circuit build() {
    circuit_.planes.emplace_back();
    const auto [least, most] = game_.terms_per_move();
    // reached[k]: the P-positions that a move in exactly k of the terms so far reaches.
    std::vector<std::vector<Tap>> reached(std::min(most, game_.terms().size()) + 1);
    reached[0] = {Tap{p_plane}};
    for (const std::size_t axis : first_axes_with_row_last()) {
      for (std::size_t k = reached.size() - 1; k > 0; --k) {
        if (!reached[k - 1].empty()) add_moves(axis, as_plane(reached[k - 1]), reached[k]);
      }
    }
    std::vector<Tap>& blocked = circuit_.planes[p_plane].taps;
    for (std::size_t k = least; k < reached.size(); ++k) {
      blocked.insert(blocked.end(), reached[k].begin(), reached[k].end());
    }
    if (const auto pass = geometry_.dimension_of_axis.back(); pass && game_.has_pass()) {
      blocked.push_back({p_plane, {{*pass, 1}}});
    }
    circuit_.order.push_back(p_plane);
    circuit_.order.insert(circuit_.order.end(), after_p_.begin(), after_p_.end());
    lay_out_planes();
    return std::move(circuit_);
  }

 private:
  void lay_out_planes() {
    std::vector<std::uint64_t>& words = circuit_.sizes;
    words.assign(circuit_.planes.size(), geometry_.slab_words);
    for (const auto [plane, dimension] : circuit_.running_ors) {
      words[plane] /= geometry_.dimensions[dimension].extent;
    }
    if (circuit_.row_carry) words[circuit_.row_carry->plane] /= geometry_.row_words;
    circuit_.starts = {0};
    for (const std::uint64_t size : words) {
      circuit_.starts.push_back(circuit_.starts.back() + ceil_div(size, 8) * 8);  // a cache line
    }
  }

  // With the row's term last, only its moves from P itself stay within an unresolved row.
  [[nodiscard]] std::vector<std::size_t> first_axes_with_row_last() const {
    std::vector<std::size_t> axes;
    for (std::size_t axis = 0; axis < game_.axes().size(); ++axis) {
      if (!is_pass(game_, axis) && box_axis(game_, axis).index == 0) axes.push_back(axis);
    }
    const std::size_t row_term = game_.axes()[shape_.row.axes[0]].term;
    std::ranges::stable_partition(
        axes, [&](std::size_t axis) { return game_.axes()[axis].term != row_term; });
    return axes;
  }

  std::size_t add_plane(Plane plane, bool needs_own_row_of_p) {
    circuit_.planes.push_back(std::move(plane));
    (needs_own_row_of_p ? after_p_ : circuit_.order).push_back(circuit_.planes.size() - 1);
    return circuit_.planes.size() - 1;
  }

  std::size_t as_plane(std::vector<Tap>& taps) {
    if (taps.size() > 1 || !taps[0].shift.empty()) taps = {Tap{add_plane({taps}, false)}};
    return taps[0].source;
  }

  [[nodiscard]] bool is_along_row(const Shift& shift) const {
    return shift[0].dimension == geometry_.row();
  }

  void add_moves(std::size_t axis, std::size_t source, std::vector<Tap>& taps) {
    if (axis == shape_.row.sheet_axis) return;
    const Box* box = box_axis(game_, axis).box;
    const auto dimension = geometry_.dimension_of_axis[axis];
    const bool row_is_cut = geometry_.dimensions.back().is_cut();
    const bool is_resolved_in_row = source == p_plane && !row_is_cut;
    if (box == nullptr || box->arity() == 1) {
      if (!dimension || (dimension == geometry_.row() && is_resolved_in_row)) return;
      if (box == nullptr) {
        taps.push_back(
            {source, {{*dimension, 0}}, TapKind::arcs, &game_.component(game_.axes()[axis].term)});
        return;
      }
    }
    for (std::size_t m = 0; m < box->move_count(); ++m) {
      taps.push_back({source, shift_of(box->move(m), axis, geometry_)});
    }
    for (const Ray& ray : box->rule().rays) {
      const Shift step = shift_of(ray.step, axis, geometry_);
      const Shift first = shift_of(ray.first, axis, geometry_);
      if (source != p_plane || !is_along_row(step)) {
        add_ray(first, step, source, taps);
      } else if (row_is_cut && step[0].distance == 1 && !circuit_.row_carry &&
                 shape_.row.method != RowMethod::unblocked) {
        circuit_.row_carry = {circuit_.planes.size(), geometry_.row()};
        circuit_.planes.emplace_back();
      }
    }
  }

  std::size_t add_prefix_or(const Shift& step, std::size_t source) {
    const std::size_t self = circuit_.planes.size();
    const auto row_step = static_cast<std::uint64_t>(is_along_row(step) ? step[0].distance : 0);
    return add_plane({{{source}, {self, step}}, row_step}, source == p_plane);
  }

  void add_ray(const Shift& first, const Shift& step, std::size_t source, std::vector<Tap>& taps) {
    const Dimension& dimension = geometry_.dimensions[step[0].dimension];
    const bool is_nim_ray = first.size() == 1 && first[0].distance == 1 && !is_along_row(first);
    if (step.size() == 1 && dimension.size <= longest_unrolled_ray) {
      const auto size = static_cast<std::int64_t>(dimension.size);
      for (Offset offset = first[0]; offset.distance < size; offset.distance += step[0].distance) {
        taps.push_back({source, {offset}});
      }
    } else if (is_nim_ray && dimension.extent <= thickest_with_listed_moves) {
      taps.push_back({source, first, TapKind::all_lower});
    } else if (is_nim_ray && circuit_.running_ors.size() < most_running_ors(game_, shape_.row)) {
      circuit_.running_ors.push_back({circuit_.planes.size(), first[0].dimension});
      circuit_.planes.emplace_back();
    } else {
      taps.push_back({add_prefix_or(step, source), first});
    }
  }

  const Product& game_;
  const Shape& shape_;
  const Geometry& geometry_;
  Circuit circuit_;
  std::vector<std::size_t> after_p_;
};

}  // namespace

std::optional<std::size_t> Circuit::running_or_dimension(std::size_t plane) const {
  if (row_carry && row_carry->plane == plane) return row_carry->dimension;
  const auto running_or = std::ranges::find(running_ors, plane, &RunningOr::plane);
  if (running_or == running_ors.end()) return std::nullopt;
  return running_or->dimension;
}

Shift shift_of(std::span<const std::int64_t> move, std::size_t first_axis,
               const Geometry& geometry) {
  Shift shift;
  for (std::size_t a = 0; a < move.size(); ++a) {
    const auto dimension = geometry.dimension_of_axis[first_axis + a];
    if (dimension && move[a] != 0) shift.push_back({*dimension, move[a]});
  }
  std::ranges::sort(shift, {}, &Offset::dimension);
  return shift;
}

std::size_t most_running_ors(const Product& game, const RowChoice& row) {
  if (game.terms_per_move().most > 1) return 0;
  return row.sheet_axis ? most_sheet_running_ors : game.axes().size();
}

Circuit build_circuit(const Product& game, const Shape& shape, const Geometry& geometry) {
  return CircuitBuilder(game, shape, geometry).build();
}

}  // namespace gamesum::sliced
