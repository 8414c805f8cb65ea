#include "solver/sliced/parcels.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace gamesum::sliced {

ParcelStore::ParcelStore(const Schedule& schedule)
    : schedule_(schedule), plan_(schedule.plan()), pools_(plan_.faces.size()) {
  constexpr std::uint64_t cache_line_words = 8;
  std::vector<std::uint64_t> starts{0};
  for (std::size_t face = 0; face < pools_.size(); ++face) {
    const std::uint64_t words = schedule.most_parcels(face) * plan_.faces[face].words;
    starts.push_back(starts.back() + ceil_div(words, cache_line_words) * cache_line_words);
  }
  pages_ = Pages(starts.back());
  for (std::size_t face = 0; face < pools_.size(); ++face) {
    Pool& pool = pools_[face];
    pool.untouched = pages_.words().subspan(starts[face], starts[face + 1] - starts[face]);
    pool.lifetime = schedule.lifetime(face);
    longest_lifetime_ = std::max(longest_lifetime_, pool.lifetime);
    for (std::size_t d = 0; d < plan_.chains.size(); ++d) {
      if (plan_.faces[face].is_read_only_along(d)) pool.read_only_along.push_back(d);
    }
  }
}

std::span<const std::uint64_t> ParcelStore::open_step(std::uint64_t step) {
  if (steps_.empty()) first_step_ = step;
  Step& opened = steps_.emplace_back(Step{schedule_.slabs_at(step)});
  opened.parcels.resize(opened.slabs.size() * pools_.size());
  return opened.slabs;
}

void ParcelStore::close_step() {
  for (std::size_t face = 0; face < pools_.size(); ++face) {
    Pool& pool = pools_[face];
    if (pool.lifetime >= steps_.size()) continue;
    std::vector<Word*>& expired = steps_[steps_.size() - 1 - pool.lifetime].parcels;
    for (std::size_t slot = face; slot < expired.size(); slot += pools_.size()) {
      if (expired[slot] != nullptr) pool.recycled.push_back(std::exchange(expired[slot], nullptr));
    }
  }
  if (steps_.size() > longest_lifetime_) {
    steps_.pop_front();
    ++first_step_;
  }
}

bool ParcelStore::is_read(const Blocks& blocks, std::size_t face) const {
  return std::ranges::all_of(pools_[face].read_only_along, [&](std::size_t d) {
    return blocks[d] + 1 < plan_.geometry.dimensions[d].blocks;
  });
}

std::optional<ParcelStore::Slot> ParcelStore::slot_of(const Blocks& blocks,
                                                      std::size_t face) const {
  const std::uint64_t step = schedule_.step_of(blocks) - first_step_;
  if (step >= steps_.size()) return std::nullopt;
  std::uint64_t slab = 0;
  for (std::size_t d = 0; d < blocks.size(); ++d) {
    slab += blocks[d] * plan_.geometry.dimensions[d].slab_stride;
  }
  const std::vector<std::uint64_t>& slabs = steps_[step].slabs;
  const auto found = std::ranges::lower_bound(slabs, slab);
  if (found == slabs.end() || *found != slab) return std::nullopt;
  return Slot{step, static_cast<std::size_t>(found - slabs.begin()) * pools_.size() + face};
}

std::span<Word> ParcelStore::add(const Blocks& blocks, std::size_t face) {
  const auto slot = slot_of(blocks, face);
  Pool& pool = pools_[face];
  if (!slot || steps_.size() - slot->step > pool.lifetime || !is_read(blocks, face)) return {};
  Word*& parcel = steps_[slot->step].parcels[slot->parcel];
  if (parcel != nullptr) return {};

  const std::uint64_t words = plan_.faces[face].words;
  const std::scoped_lock lock(pools_mutex_);
  if (pool.recycled.empty()) {
    if (pool.untouched.size() < words) throw std::logic_error("more parcels than were forecast");
    parcel = pool.untouched.data();
    pool.untouched = pool.untouched.subspan(words);
  } else {
    parcel = pool.recycled.back();
    pool.recycled.pop_back();
  }
  return {parcel, words};
}

const Word* ParcelStore::find(const Blocks& blocks, std::size_t face) const {
  const auto slot = slot_of(blocks, face);
  const Word* parcel = slot ? steps_[slot->step].parcels[slot->parcel] : nullptr;
  if (parcel == nullptr) throw std::logic_error("a slab needs a parcel that was not kept");
  return parcel;
}

void ParcelStore::for_each(std::uint64_t first_step, FunctionRef<void(const Parcel&)> visit) const {
  for (std::size_t s = std::max(first_step, first_step_) - first_step_; s < steps_.size(); ++s) {
    const Step& step = steps_[s];
    for (std::size_t slot = 0; slot < step.parcels.size(); ++slot) {
      if (step.parcels[slot] == nullptr) continue;
      const std::size_t face = slot % pools_.size();
      visit(
          {step.slabs[slot / pools_.size()], face, {step.parcels[slot], plan_.faces[face].words}});
    }
  }
}

}  // namespace gamesum::sliced
