#include "solver/sliced/parcels.hpp"

#include <algorithm>
#include <stdexcept>

#include "solver/sliced/patience.hpp"

namespace gamesum::sliced {

ParcelStore::ParcelStore(const Schedule& schedule, std::uint64_t next_step)
    : schedule_(schedule),
      plan_(schedule.plan()),
      pools_(plan_.faces.size()),
      closed_steps_(next_step) {
  constexpr std::uint64_t cache_line_words = 8;
  std::vector<std::uint64_t> starts{0};
  for (std::size_t face = 0; face < pools_.size(); ++face) {
    const std::uint64_t words = schedule.most_parcels(face) * plan_.faces[face].words;
    starts.push_back(starts.back() + ceil_div(words, cache_line_words) * cache_line_words);
  }
  pages_ = Pages(starts.back());
  std::uint64_t longest_lifetime = 0;
  for (std::size_t face = 0; face < pools_.size(); ++face) {
    Pool& pool = pools_[face];
    pool.untouched = pages_.words().subspan(starts[face], starts[face + 1] - starts[face]);
    pool.lifetime = schedule.lifetime(face);
    pool.is_relayed = plan_.is_relayed(face);
    longest_lifetime = std::max(longest_lifetime, pool.lifetime);
    for (std::size_t d = 0; d < plan_.chains.size(); ++d) {
      if (plan_.faces[face].is_read_only_along(d)) pool.read_only_along.push_back(d);
    }
  }
  steps_.resize(longest_lifetime + most_open_steps);
  for (auto step = next_step - std::min(next_step, longest_lifetime); step < next_step; ++step) {
    open_step(step);
  }
}

std::span<const std::uint64_t> ParcelStore::open_step(std::uint64_t step) {
  Step& opened = steps_[step % steps_.size()];
  opened.slabs = schedule_.slabs_at(step);
  opened.parcels = std::vector<Slot>(opened.slabs.size() * pools_.size());
  return opened.slabs;
}

void ParcelStore::close_step(std::uint64_t step) {
  const std::scoped_lock lock(pools_mutex_);
  for (std::size_t face = 0; face < pools_.size(); ++face) {
    Pool& pool = pools_[face];
    if (pool.lifetime > step) continue;
    std::vector<Slot>& expired = steps_[(step - pool.lifetime) % steps_.size()].parcels;
    for (std::size_t slot = face; slot < expired.size(); slot += pools_.size()) {
      if (Word* parcel = expired[slot].exchange(nullptr)) pool.recycled.push_back(parcel);
    }
  }
  closed_steps_ = step + 1;
}

std::optional<std::size_t> ParcelStore::slot_of(const Step& step, const Blocks& blocks,
                                                std::size_t face) const {
  std::uint64_t slab = 0;
  for (std::size_t d = 0; d < blocks.size(); ++d) {
    slab += blocks[d] * plan_.geometry.dimensions[d].slab_stride;
  }
  const auto found = std::ranges::lower_bound(step.slabs, slab);
  if (found == step.slabs.end() || *found != slab) return std::nullopt;
  return static_cast<std::size_t>(found - step.slabs.begin()) * pools_.size() + face;
}

Word* ParcelStore::allocate(std::size_t face) {
  const std::scoped_lock lock(pools_mutex_);
  Pool& pool = pools_[face];
  if (!pool.recycled.empty()) {
    Word* const parcel = pool.recycled.back();
    pool.recycled.pop_back();
    return parcel;
  }
  const std::uint64_t words = plan_.faces[face].words;
  if (pool.untouched.size() < words) throw std::logic_error("more parcels than were forecast");
  Word* const parcel = pool.untouched.data();
  pool.untouched = pool.untouched.subspan(words);
  return parcel;
}

ParcelStore::Slot* ParcelStore::vacant_slot(const Blocks& blocks, std::size_t face) {
  const bool has_reader = std::ranges::all_of(pools_[face].read_only_along, [&](std::size_t d) {
    return blocks[d] + 1 < plan_.geometry.dimensions[d].blocks;
  });
  const std::uint64_t number = schedule_.step_of(blocks);
  if (!has_reader || number + pools_[face].lifetime < closed_steps_) return nullptr;
  Step& step = steps_[number % steps_.size()];
  const auto slot = slot_of(step, blocks, face);
  return slot && step.parcels[*slot] == nullptr ? &step.parcels[*slot] : nullptr;
}

void ParcelStore::add(const Blocks& blocks, std::size_t face,
                      FunctionRef<void(std::span<Word>)> fill) {
  Slot* const slot = vacant_slot(blocks, face);
  if (slot == nullptr) return;
  Word* const parcel = allocate(face);
  fill({parcel, plan_.faces[face].words});
  *slot = parcel;
}

void ParcelStore::pass_on(const Blocks& blocks, std::size_t face,
                          FunctionRef<void(std::span<Word>)> fill) {
  const std::size_t d = plan_.faces[face].dimension;
  if (!pools_[face].is_relayed || blocks[d] == 0) return add(blocks, face, fill);
  Slot* const slot = vacant_slot(blocks, face);
  if (slot == nullptr) return;
  Blocks before = blocks;
  --before[d];
  Step& step = steps_[schedule_.step_of(before) % steps_.size()];
  Word* const parcel = step.parcels[slot_of(step, before, face).value()].exchange(nullptr);
  if (parcel == nullptr) throw std::logic_error("a parcel was relayed before it was read");
  fill({parcel, plan_.faces[face].words});
  *slot = parcel;
}

const Word* ParcelStore::await(const Blocks& blocks, std::size_t face) const {
  const std::uint64_t number = schedule_.step_of(blocks);
  const Step& step = steps_[number % steps_.size()];
  const auto slot = slot_of(step, blocks, face);
  if (slot) {
    wait_until(
        [&] { return step.parcels[*slot] != nullptr || number < closed_steps_ || abandoned_; });
    if (const Word* parcel = step.parcels[*slot]) return parcel;
  }
  if (abandoned_) throw Cancelled("interrupted");
  throw BadInput("the state that this run carries on from lacks a parcel");
}

void ParcelStore::for_each(std::uint64_t first_step, FunctionRef<void(const Parcel&)> visit) const {
  const std::uint64_t end = closed_steps_;
  const std::uint64_t oldest = end - std::min<std::uint64_t>(end, steps_.size());
  for (std::uint64_t number = std::max(first_step, oldest); number < end; ++number) {
    const Step& step = steps_[number % steps_.size()];
    for (std::size_t slot = 0; slot < step.parcels.size(); ++slot) {
      const std::size_t face = slot % pools_.size();
      const Word* const parcel = step.parcels[slot];
      if (parcel != nullptr)
        visit({step.slabs[slot / pools_.size()], face, {parcel, plan_.faces[face].words}});
    }
  }
}

}  // namespace gamesum::sliced
