#include "solver/sliced/run/schedule.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "solver/sliced/run/labeller.hpp"

namespace gamesum::sliced {
namespace {

using Counts = std::vector<std::uint64_t>;

// The dimension along which a whole layer of halos is smallest.
std::size_t cheapest_stream(const Plan& plan) {
  std::size_t best = 0;
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t d = 0; d < plan.chains.size(); ++d) {
    if (!plan.geometry.dimensions[d].is_cut()) continue;
    double words = 0;
    for (std::size_t region = 0; region < plan.regions.size(); ++region) {
      const std::uint64_t layers = plan.chains[d].wait_for(plan.regions[region].reach_along(d));
      words += static_cast<double>(plan.regions[region].words) * static_cast<double>(layers);
    }
    words /= static_cast<double>(plan.chains[d].depth());
    if (words >= least) continue;
    best = d;
    least = words;
  }
  return best;
}

// Splitting any cut dimension but the stream splits the layer, which is most of the memory.
std::size_t dimension_to_split(const Plan& plan, std::size_t stream) {
  std::size_t best = stream;
  for (std::size_t d = 0; d < plan.chains.size(); ++d) {
    const std::uint64_t most = best == stream ? 1 : plan.geometry.dimensions[best].blocks;
    if (d != stream && plan.geometry.dimensions[d].blocks > most) best = d;
  }
  return best;
}

// The sum of `copies` copies of `counts`, each `spacing` after the one before.
Counts repeated(const Counts& counts, std::uint64_t copies, std::uint64_t spacing) {
  if (copies == 0) return {0};
  Counts sum(counts.size() + (copies - 1) * spacing);
  for (std::uint64_t i = 0; i < sum.size(); ++i) {
    if (i < counts.size()) sum[i] = counts[i];
    if (i >= spacing) sum[i] += sum[i - spacing];
    if (i >= copies * spacing) sum[i] -= counts[i - copies * spacing];
  }
  return sum;
}

Counts convolved(const Counts& counts, const Counts& weights, std::uint64_t spacing) {
  Counts sum(counts.size() + (weights.size() - 1) * spacing);
  for (std::size_t level = 0; level < weights.size(); ++level) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      sum[level * spacing + i] += weights[level] * counts[i];
    }
  }
  return sum;
}

}  // namespace

Schedule::Schedule(const Plan& plan, std::uint64_t slope, Share share)
    : plan_(&plan),
      share_(share),
      stream_(cheapest_stream(plan)),
      split_(dimension_to_split(plan, stream_)),
      steps_from_(plan.chains.size() + 1) {
  for (std::size_t d = 0; d < plan.chains.size(); ++d) {
    ranges_.push_back({0, plan.geometry.dimensions[d].blocks});
    if (d != stream_) rest_depth_ += plan.chains[d].depth() - 1;
  }
  slope_ = std::clamp<std::uint64_t>(slope, 1, rest_depth_);
  for (std::size_t d = plan.chains.size(); d-- > 0;) {
    steps_from_[d] = steps_from_[d + 1] + (plan.chains[d].depth() - 1) * slope_of(d);
  }
  std::uint64_t reach = 0;
  for (std::size_t region = 0; region < plan.regions.size(); ++region) {
    reach = std::max(reach, plan.regions[region].reach_along(split_));
  }
  const std::uint64_t first = first_block_of(share.rank);
  ranges_[split_] = {first - std::min(first, reach), first_block_of(share.rank + 1)};
}

Schedule Schedule::with_parallelism(const Plan& plan, double wanted, Share share) {
  const Schedule widest(plan, 1, share);
  const auto layers = static_cast<double>(plan.chains[widest.stream()].depth());
  const double spare_steps =
      static_cast<double>(plan.geometry.slab_count) / wanted - static_cast<double>(widest.steps());
  const double slope = 1 + std::max(0.0, spare_steps) / std::max(1.0, layers - 1);
  return Schedule(plan, static_cast<std::uint64_t>(slope), share)
      .steepened_to(0, static_cast<double>(plan.game.size()) * (plan.values ? 2 : 0.125) + 16e6);
}

Schedule Schedule::within(const Resources& resources) const {
  return steepened_to(resources.thread_count(), static_cast<double>(resources.memory));
}

Schedule Schedule::steepened_to(unsigned threads, double most_bytes) const {
  if (slope_ == steepest() || bytes(threads) <= most_bytes) return *this;
  return Schedule(*plan_, slope_ * 3 / 2 + 1, share_).steepened_to(threads, most_bytes);
}

double Schedule::parallelism() const {
  return static_cast<double>(plan_->geometry.slab_count) / static_cast<double>(steps());
}

void Schedule::for_each_source(std::uint64_t slab,
                               FunctionRef<void(std::uint64_t, std::uint64_t)> visit) const {
  for (std::size_t d = 0; d < ranges_.size(); ++d) {
    const Chain& chain = plan_->chains[d];
    const Dimension& dimension = plan_->geometry.dimensions[d];
    const std::uint64_t block = slab / dimension.slab_stride % dimension.blocks;
    chain.for_each_source(block, [&](std::uint64_t source) {
      visit(slab - (block - source) * dimension.slab_stride,
            (chain.level(block) - chain.level(source)) * slope_of(d));
    });
  }
}

std::uint64_t Schedule::steps() const { return steps_from_[0] + 1; }

std::uint64_t Schedule::step_of(const Blocks& blocks) const {
  std::uint64_t step = 0;
  for (std::size_t d = 0; d < blocks.size(); ++d) {
    step += plan_->chains[d].level(blocks[d]) * slope_of(d);
  }
  return step;
}

void Schedule::collect(std::size_t d, std::uint64_t step, std::uint64_t slab,
                       std::vector<std::uint64_t>& slabs) const {
  if (d == ranges_.size()) return slabs.push_back(slab);
  const Chain& chain = plan_->chains[d];
  const std::uint64_t slope = slope_of(d);
  const std::uint64_t lowest = ceil_div(step - std::min(step, steps_from_[d + 1]), slope);
  const std::uint64_t highest = std::min(step / slope, chain.depth() - 1);
  for (std::uint64_t level = lowest; level <= highest; ++level) {
    chain.for_each_block_at(level, [&](std::uint64_t block) {
      if (block < ranges_[d].begin || block >= ranges_[d].end) return;
      const std::uint64_t stride = plan_->geometry.dimensions[d].slab_stride;
      collect(d + 1, step - level * slope, slab + block * stride, slabs);
    });
  }
}

std::vector<std::uint64_t> Schedule::slabs_at(std::uint64_t step) const {
  std::vector<std::uint64_t> slabs;
  collect(0, step, 0, slabs);
  if (!std::ranges::is_sorted(slabs)) std::ranges::sort(slabs);
  return slabs;
}

std::uint64_t Schedule::first_block_of(std::uint64_t rank) const {
  return ceil_div(rank * plan_->geometry.dimensions[split_].blocks, share_.ranks);
}

std::uint64_t Schedule::rank_ahead(std::uint64_t slab, std::uint64_t blocks) const {
  const Dimension& split = plan_->geometry.dimensions[split_];
  const std::uint64_t block = slab / split.slab_stride % split.blocks;
  return std::min(block + blocks, split.blocks - 1) * share_.ranks / split.blocks;
}

std::uint64_t Schedule::last_reader(std::uint64_t slab, std::size_t region) const {
  return rank_ahead(slab, plan_->regions[region].reach_along(split_));
}

std::uint64_t Schedule::lowest_supplier() const {
  return ranges_[split_].begin * share_.ranks / plan_->geometry.dimensions[split_].blocks;
}

std::uint64_t Schedule::own_slab_count() const {
  const std::uint64_t blocks = first_block_of(share_.rank + 1) - first_block_of(share_.rank);
  return plan_->geometry.slab_count / plan_->geometry.dimensions[split_].blocks * blocks;
}

std::uint64_t Schedule::lifetime(std::size_t region, const Blocks& slab) const {
  std::uint64_t longest = 0;
  for (const Blocks& ahead : plan_->regions[region].readers) {
    std::uint64_t wait = 0;
    for (std::size_t d = 0; d < ahead.size(); ++d) {
      const Chain& chain = plan_->chains[d];
      wait += (slab.empty() ? chain.wait_for(ahead[d]) : chain.wait_for(ahead[d], slab[d])) *
              slope_of(d);
    }
    longest = std::max(longest, wait);
  }
  return longest;
}

// Counts the halos made at each step, a convolution over the dimensions, then slides a window.
std::uint64_t Schedule::most_halos(std::size_t region) const {
  constexpr std::uint64_t most_counts = std::uint64_t{1} << 18;
  // A relayed halo is made where a line of slabs starts, and lives until that ends.
  const bool is_relayed = plan_->is_relayed(region);
  const HaloRegion& kept = plan_->regions[region];
  const Range line = ranges_[kept.dimension];
  const std::uint64_t last = plan_->geometry.dimensions[kept.dimension].blocks - 1;
  const std::uint64_t holders =
      is_relayed ? std::min(line.end, last) - std::min(line.begin, last) : 1;
  const std::uint64_t window = holders * lifetime(region) + most_open_steps;
  Counts made{1};
  std::uint64_t bound = 1;  // what the dimensions that are too long to count can multiply it by
  bool all_counted = true;
  for (std::size_t d = 0; d < ranges_.size(); ++d) {
    if (is_relayed && d == kept.dimension) continue;
    const Chain& chain = plan_->chains[d];
    const std::uint64_t blocks = plan_->geometry.dimensions[d].blocks;
    const std::uint64_t end =
        std::min(ranges_[d].end, kept.is_read_only_along(d) ? blocks - 1 : blocks);
    const std::uint64_t begin = std::min(ranges_[d].begin, end);
    // Past the length that fills the window, a longer stream changes nothing.
    const std::uint64_t filling = d == stream_ ? (rest_depth_ + window) / slope_ + 1 : blocks;
    const std::uint64_t length = chain.is_path() ? std::min(end - begin, filling) : chain.depth();
    if (length > most_counts / slope_of(d)) {
      const bool is_first_path = chain.is_path() && std::exchange(all_counted, false);
      bound *= is_first_path ? std::min(length, ceil_div(window, slope_of(d))) : end - begin;
    } else if (chain.is_path()) {
      made = repeated(made, length, slope_of(d));
    } else {
      Counts at_level(length);
      for (std::uint64_t block = begin; block < end; ++block) ++at_level[chain.level(block)];
      made = convolved(made, at_level, slope_of(d));
    }
  }
  const std::uint64_t span = all_counted ? std::min(window, made.size()) : made.size();
  return bound * std::ranges::max(repeated(made, span, 1));
}

double Schedule::bytes(unsigned threads) const {
  const std::uint64_t busy = std::min<std::uint64_t>(threads, plan_->geometry.slab_count);
  double total = busy == 0 ? 0 : labelling_bytes(*plan_, busy);
  for (std::size_t region = 0; region < plan_->regions.size(); ++region) {
    const std::uint64_t words = plan_->regions[region].words + plan_->regions.size() + 2;
    total += static_cast<double>(most_halos(region)) * static_cast<double>(words * sizeof(Word));
  }
  return total;
}

}  // namespace gamesum::sliced
