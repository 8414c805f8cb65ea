#include "solver/sliced/plan/profile.hpp"

#include <algorithm>

#include "solver/sliced/plan/batches.hpp"
#include "solver/sliced/plan/windows.hpp"

namespace gamesum::sliced {

AxisProfile::AxisProfile(const Product& game, std::size_t axis)
    : size_(static_cast<double>(game.axes()[axis].size)), buckets_(word_bits + 1) {
  const auto [box, index] = box_axis(game, axis);
  if (is_pass(game, axis)) {
    add_move(1, 1);
  } else if (box == nullptr) {
    sample_graph(game.component(game.axes()[axis].term));
  } else {
    read_box(*box, index);
    count_sieve_takes(term_along(game, axis).component->box()->rule());
  }
  sum_buckets();
}

AxisProfile AxisProfile::with_runs_in_planes(const Product& game, std::size_t axis) const {
  AxisProfile profile = *this;
  const Box* const heap = box_axis(game, axis).box;
  if (heap == nullptr || heap->arity() > 1) return profile;
  profile.buckets_.assign(word_bits + 1, {});
  profile.listed_moves_ = 0;
  const auto add_tap = [&](std::uint64_t distance) {
    profile.add_move(distance, 1);
    ++profile.listed_moves_;
  };
  TakeList takes = heap->rule().moves;
  if (const std::size_t leading = leading_run(takes);
      leading > 0 && game.terms_per_move().most == 1) {
    profile.expiring_ors_ = 1;
    add_tap(leading + 1);
    takes = takes.subspan(leading);
  }
  const unsigned levels = window_levels(takes);
  profile.windows_ = levels;
  for (unsigned level = 0; level < levels; ++level) {
    for (std::int64_t i = 1; i < windows_per_window; ++i) add_tap(i * window_width(level));
  }
  for_each_window(takes, levels, [&](unsigned, std::int64_t take) { add_tap(take); });
  profile.sum_buckets();
  return profile;
}

void AxisProfile::count_sieve_takes(const BoxRule& heap) {
  SieveTakes& takes = sieve_takes_;
  takes.leading = static_cast<double>(leading_run(heap.moves));
  for_each_run(heap.moves, [&](TakeList run) {
    const auto count = static_cast<double>(run.size());
    const std::uint64_t words = run[0] / word_bits;
    if (run.size() >= word_bits) {
      ++takes.ranges;
      takes.in_ranges += count;
    } else if (words == 0) {
      takes.within_word += count;
    } else {
      (words < sieve_chunk_words ? takes.within_chunk : takes.far) += count;
    }
  });
}

void AxisProfile::sum_buckets() {
  moves_ = 0;
  std::erase_if(buckets_, [](const Bucket& bucket) { return bucket.moves == 0; });
  for (Bucket& bucket : buckets_) {
    bucket.distance /= bucket.moves;
    moves_ += bucket.moves * (is_graph_ ? 1 : 1 - bucket.distance / size_);
  }
}

void AxisProfile::read_box(const Box& box, std::size_t index) {
  const auto share_of = [](std::span<const std::int64_t> move) {
    return 1 / static_cast<double>(std::ssize(move) - std::ranges::count(move, 0));
  };
  for (std::size_t m = 0; m < box.move_count(); ++m) {
    const auto move = box.move(m);
    if (move[index] == 0) continue;
    add_move(static_cast<std::uint64_t>(std::abs(move[index])), share_of(move));
    ++listed_moves_;
    if (share_of(move) < 1) ++diagonals_;
  }
  for (const Ray& ray : box.rule().rays) {
    if (ray.first[index] == 0) continue;
    rays_ += share_of(ray.first);
    reach_ = std::max(reach_, static_cast<double>(std::abs(ray.first[index])));
    if (share_of(ray.first) < 1) {
      diagonals_ += 2;  // into the prefix OR, and out of it
    } else if (ray.first[index] == 1) {
      ++nim_rays_;
    }
  }
  if (box.arity() == 1) levels_per_position_ = static_cast<double>(box.highest_tier() + 1) / size_;
}

void AxisProfile::add_move(std::uint64_t distance, double weight) {
  Bucket& bucket = buckets_[std::bit_width(distance)];
  bucket.distance += static_cast<double>(distance) * weight;
  bucket.moves += weight;
  reach_ = std::max(reach_, static_cast<double>(distance));
}

void AxisProfile::sample_graph(const Component& graph) {
  constexpr Vertex most_samples = 256;
  constexpr double most_counted_moves = 16384;
  is_graph_ = true;
  is_numbered_by_level_ = graph.listing().has_value();
  levels_per_position_ = std::min(1.0, static_cast<double>(graph.highest_tier() + 1) / size_);
  const Vertex gap = ceil_div(graph.size(), most_samples);
  const Vertex samples = ceil_div(graph.size(), gap);
  for (Vertex sample = 0; sample < samples; ++sample) {
    const Vertex from = graph.size() - 1 - sample * gap;
    double degree = 0;
    graph.any_successor(from, [&](Vertex to) {
      add_move(from - to, 1 / static_cast<double>(samples));
      return ++degree == most_counted_moves;
    });
    most_moves_ = std::max(most_moves_, degree);
  }
}

// Where levels are ranges of vertices, a chain has one block within each and one across each
// border.
double AxisProfile::longest_chain(double extent) const {
  const double levels = size_ * levels_per_position_;
  if (is_graph_ && extent == 1) return levels;
  return is_numbered_by_level_ ? 2 * levels : size_;
}

double AxisProfile::moves_within(double extent) const {
  if (extent >= size_) return moves_;
  double within = 0;
  for (const auto [distance, moves] : buckets_)
    within += moves * std::max(0.0, 1 - distance / extent);
  return std::min(within, moves_);
}

double AxisProfile::most_moves_within(double extent) const {
  if (is_graph_) return std::min({most_moves_, extent - 1, 3 * moves_within(extent)});
  double within = 0;
  for (const auto [distance, moves] : buckets_) within += distance < extent ? moves : 0;
  return within;
}

}  // namespace gamesum::sliced
