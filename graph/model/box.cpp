#include "graph/model/box.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <limits>

#include "graph/model/index_limit.hpp"

namespace gamesum {
namespace {

using Point = boost::container::small_vector<std::uint64_t, 8>;
constexpr std::uint64_t unbounded = std::numeric_limits<std::uint64_t>::max();

std::uint64_t magnitude(std::int64_t entry) {
  return entry < 0 ? 0 - static_cast<std::uint64_t>(entry) : static_cast<std::uint64_t>(entry);
}

// Wraps around on the way, which is exact whenever the true sum is in range.
std::uint64_t weighted_sum(std::span<const std::int64_t> move,
                           std::span<const std::uint64_t> weights) {
  std::uint64_t sum = 0;
  for (std::size_t a = 0; a < move.size(); ++a) {
    sum += static_cast<std::uint64_t>(move[a]) * weights[a];
  }
  return sum;
}

}  // namespace

Box::Box(BoxRule rule) : rule_(std::move(rule)) {
  size_ = count_positions("a box", rule_.sizes, most_in_term);
  for (Vertex stride = size_; const auto size : rule_.sizes) strides_.push_back(stride /= size);
  drop_moves_that_never_fit();
  choose_tiers();
}

void Box::drop_moves_that_never_fit() {
  const auto fits = [this](std::span<const std::int64_t> entries) {
    return std::ranges::equal(entries, rule_.sizes, [](std::int64_t entry, std::uint64_t length) {
      return magnitude(entry) < length;
    });
  };
  std::size_t kept = 0;
  for (std::size_t m = 0; m < move_count(); ++m) {
    if (!fits(move(m))) continue;
    for (const std::int64_t entry : move(m)) rule_.moves[kept++] = entry;
  }
  rule_.moves.resize(kept);
  std::erase_if(rule_.rays, [&](const Ray& ray) { return !fits(ray.first); });
  if (arity() == 1 && !std::ranges::is_sorted(rule_.moves)) std::ranges::sort(rule_.moves);
}

// From the last axis to the first, each weight is the least that makes the moves which start on
// its axis fall. It never exceeds the axis's stride, so tiers cannot overflow.
void Box::choose_tiers() {
  const auto for_each_move = [this](const auto& visit) {
    for (std::size_t m = 0; m < move_count(); ++m) visit(move(m));
    for (const Ray& ray : rule_.rays) visit(std::span(ray.first));
  };
  weights_.assign(arity(), 0);
  for (std::size_t a = arity(); a-- > 0;) {
    std::uint64_t weight = 0;
    for_each_move([&](std::span<const std::int64_t> entries) {
      const auto is_zero = [](std::int64_t entry) { return entry == 0; };
      if (entries[a] == 0 || !std::ranges::all_of(entries.first(a), is_zero)) return;
      const auto rest = static_cast<std::int64_t>(weighted_sum(entries, weights_));
      weight = std::max(weight, (rest < 0 ? magnitude(rest) / magnitude(entries[a]) : 0) + 1);
    });
    weights_[a] = weight;
  }

  least_fall_ = unbounded;
  std::vector<bool> has_unit_move(arity());
  for_each_move([&](std::span<const std::int64_t> entries) {
    least_fall_ = std::min(least_fall_, weighted_sum(entries, weights_));
    const auto one = std::ranges::find(entries, 1);
    if (one != entries.end() && std::ranges::count(entries, 0) + 1 == std::ssize(entries)) {
      has_unit_move[static_cast<std::size_t>(one - entries.begin())] = true;
    }
  });
  // The longest play repeats a heap's least move, or takes one from one axis at a time.
  for (std::size_t a = 0; arity() > 1 && a < arity(); ++a) {
    if (rule_.sizes[a] > 1 && !(has_unit_move[a] && weights_[a] == 1)) tiers_are_levels_ = false;
  }
}

std::uint64_t Box::times_it_fits(std::span<const std::uint64_t> point,
                                 std::span<const std::int64_t> move) const {
  std::uint64_t times = unbounded;
  for (std::size_t a = 0; a < move.size(); ++a) {
    if (move[a] == 0) continue;
    const std::uint64_t room = move[a] > 0 ? point[a] : rule_.sizes[a] - 1 - point[a];
    times = std::min(times, room / magnitude(move[a]));
  }
  return times;
}

bool Box::any_heap_successor(Vertex from, FunctionRef<bool(Vertex)> test) const {
  for (const std::int64_t take : rule_.moves) {
    if (magnitude(take) > from) break;
    if (test(from - magnitude(take))) return true;
  }
  for (const Ray& ray : rule_.rays) {
    for (Vertex take = magnitude(ray.first[0]); take <= from; take += magnitude(ray.step[0])) {
      if (test(from - take)) return true;
    }
  }
  return false;
}

bool Box::any_successor(Vertex from, FunctionRef<bool(Vertex)> test) const {
  if (arity() == 1) return any_heap_successor(from, test);
  Point storage(arity());
  const std::span point(storage.data(), storage.size());
  coordinates(from, point);
  for (std::size_t m = 0; m < move_count(); ++m) {
    if (times_it_fits(point, move(m)) > 0 && test(from - weighted_sum(move(m), strides_)))
      return true;
  }
  for (const Ray& ray : rule_.rays) {
    const Vertex step = weighted_sum(ray.step, strides_);
    const std::uint64_t most = times_it_fits(point, ray.step);
    for (std::uint64_t times = 1; times <= most; ++times) {
      if (test(from - times * step)) return true;
    }
  }
  return false;
}

bool Box::is_move(Vertex from, Vertex to) const {
  if (to >= from) return false;
  Point storage(arity());
  const std::span point(storage.data(), storage.size());
  coordinates(from, point);
  const Vertex gap = from - to;
  for (const Ray& ray : rule_.rays) {
    const Vertex first = weighted_sum(ray.first, strides_);
    const Vertex step = weighted_sum(ray.step, strides_);
    if (gap >= first && (gap - first) % step == 0 && gap / step <= times_it_fits(point, ray.step)) {
      return true;
    }
  }
  if (arity() == 1) return std::ranges::binary_search(rule_.moves, static_cast<std::int64_t>(gap));
  for (std::size_t m = 0; m < move_count(); ++m) {
    if (weighted_sum(move(m), strides_) == gap && times_it_fits(point, move(m)) > 0) return true;
  }
  return false;
}

Level Box::tier(Vertex vertex) const {
  Level sum = 0;
  for (std::size_t a = arity(); a-- > 0; vertex /= rule_.sizes[a]) {
    sum += vertex % rule_.sizes[a] * weights_[a];
  }
  return sum / least_fall_;
}

void Box::coordinates(Vertex vertex, std::span<std::uint64_t> out) const {
  for (std::size_t a = arity(); a-- > 0; vertex /= rule_.sizes[a]) out[a] = vertex % rule_.sizes[a];
}

std::optional<Vertex> Box::find(std::span<const std::string> words) const {
  Vertex vertex = 0;
  for (std::size_t a = 0; a < arity(); ++a) {
    const auto coordinate = parse_coordinate(words[a]);
    if (!coordinate || *coordinate >= rule_.sizes[a]) return std::nullopt;
    vertex = vertex * rule_.sizes[a] + *coordinate;
  }
  return vertex;
}

std::uint64_t Box::bytes() const { return rule_.moves.capacity() * sizeof(std::int64_t); }

}  // namespace gamesum
