#include "solver/sliced/run/halos.hpp"

#include <algorithm>
#include <stdexcept>

namespace gamesum::sliced {

HaloStore::HaloStore(const Schedule& schedule, std::uint64_t next_step, unsigned threads)
    : schedule_(schedule),
      plan_(schedule.plan()),
      threads_(threads),
      pools_(plan_.regions.size()),
      closed_steps_(next_step) {
  constexpr std::uint64_t cache_line_words = 8;
  std::vector<std::uint64_t> starts{0};
  for (std::size_t region = 0; region < pools_.size(); ++region) {
    const std::uint64_t words = schedule.most_halos(region) * plan_.regions[region].words;
    starts.push_back(starts.back() + ceil_div(words, cache_line_words) * cache_line_words);
  }
  pages_ = Pages(starts.back());
  std::uint64_t longest_lifetime = 0;
  for (std::size_t region = 0; region < pools_.size(); ++region) {
    Pool& pool = pools_[region];
    pool.room = pages_.words().subspan(starts[region], starts[region + 1] - starts[region]);
    pool.lifetime = schedule.lifetime(region);
    pool.is_relayed = plan_.is_relayed(region);
    longest_lifetime = std::max(longest_lifetime, pool.lifetime);
    for (std::size_t d = 0; d < plan_.chains.size(); ++d) {
      if (plan_.regions[region].is_read_only_along(d)) pool.read_only_along.push_back(d);
    }
  }
  steps_.resize(longest_lifetime + most_open_steps);
  for (auto step = next_step - std::min(next_step, longest_lifetime); step < next_step; ++step) {
    open_step(step);
  }
}

void HaloStore::open_step(std::uint64_t step) {
  Step& opened = steps_[step % steps_.size()];
  opened.slabs = schedule_.slabs_at(step);
  opened.halos = std::vector<Slot>(opened.slabs.size() * pools_.size());
  const bool has_graph = !std::ranges::all_of(plan_.chains, &Chain::is_path);
  Slot* slot = opened.halos.data();
  for (const std::uint64_t slab : opened.slabs) {
    const Blocks blocks = has_graph ? plan_.geometry.blocks_of(slab) : Blocks{};
    for (std::size_t region = 0; region < pools_.size(); ++region) {
      const std::uint64_t lifetime =
          has_graph ? schedule_.lifetime(region, blocks) : pools_[region].lifetime;
      const std::uint64_t last = std::max(step + lifetime, closed_steps_.load());
      steps_[last % steps_.size()].last_read.emplace_back(slot++, region);
    }
  }
}

void HaloStore::close_step(std::uint64_t step) {
  const std::scoped_lock lock(pools_mutex_);
  for (const auto& [slot, region] : std::exchange(steps_[step % steps_.size()].last_read, {})) {
    if (Word* halo = slot->exchange(nullptr)) pools_[region].recycled.push_back(halo);
  }
  closed_steps_ = step + 1;
}

std::optional<std::size_t> HaloStore::slot_of(const Step& step, const Blocks& blocks,
                                              std::size_t region) const {
  std::uint64_t slab = 0;
  for (std::size_t d = 0; d < blocks.size(); ++d) {
    slab += blocks[d] * plan_.geometry.dimensions[d].slab_stride;
  }
  const auto found = std::ranges::lower_bound(step.slabs, slab);
  if (found == step.slabs.end() || *found != slab) return std::nullopt;
  return static_cast<std::size_t>(found - step.slabs.begin()) * pools_.size() + region;
}

Word* HaloStore::allocate(std::size_t region) {
  const std::scoped_lock lock(pools_mutex_);
  Pool& pool = pools_[region];
  if (!pool.recycled.empty()) {
    Word* const halo = pool.recycled.back();
    pool.recycled.pop_back();
    return halo;
  }
  const std::uint64_t words = plan_.regions[region].words;
  const std::uint64_t capacity = pool.room.size() / words;
  std::uint64_t place = pool.made++;
  if (place >= capacity) throw std::logic_error("more halos than were forecast");
  // Threads that touch a new huge page together each clear a copy, so each gets a page in turn.
  const std::uint64_t per_page = ceil_div(Pages::huge_page_words, words);
  const std::uint64_t first = place - place % (per_page * threads_);
  const std::uint64_t pages = std::min<std::uint64_t>(threads_, (capacity - first) / per_page);
  const std::uint64_t turn = place - first;
  if (turn < pages * per_page) place = first + turn % pages * per_page + turn / pages;
  return &pool.room[place * words];
}

HaloStore::Slot* HaloStore::vacant_slot(const Blocks& blocks, std::size_t region) {
  const bool has_reader = std::ranges::all_of(pools_[region].read_only_along, [&](std::size_t d) {
    return blocks[d] + 1 < plan_.geometry.dimensions[d].blocks;
  });
  const std::uint64_t number = schedule_.step_of(blocks);
  if (!has_reader || number + pools_[region].lifetime < closed_steps_) return nullptr;
  Step& step = steps_[number % steps_.size()];
  const auto slot = slot_of(step, blocks, region);
  return slot && step.halos[*slot] == nullptr ? &step.halos[*slot] : nullptr;
}

void HaloStore::add(const Blocks& blocks, std::size_t region,
                    FunctionRef<void(std::span<Word>)> fill) {
  Slot* const slot = vacant_slot(blocks, region);
  if (slot == nullptr) return;
  Word* const halo = allocate(region);
  fill({halo, plan_.regions[region].words});
  *slot = halo;
}

void HaloStore::pass_on(const Blocks& blocks, std::size_t region,
                        FunctionRef<void(std::span<Word>)> fill) {
  const std::size_t d = plan_.regions[region].dimension;
  if (!pools_[region].is_relayed || blocks[d] == 0) return add(blocks, region, fill);
  Slot* const slot = vacant_slot(blocks, region);
  if (slot == nullptr) return;
  Blocks before = blocks;
  --before[d];
  Step& step = steps_[schedule_.step_of(before) % steps_.size()];
  Word* const halo = step.halos[slot_of(step, before, region).value()].exchange(nullptr);
  if (halo == nullptr) throw std::logic_error("a halo was relayed before it was read");
  fill({halo, plan_.regions[region].words});
  *slot = halo;
}

Word* HaloStore::work_in(const Blocks& blocks, std::size_t region) {
  Word* room = nullptr;
  pass_on(blocks, region, [&](std::span<Word> halo) { room = halo.data(); });
  if (room != nullptr || !pools_[region].is_relayed) return room;
  Blocks before = blocks;
  --before[plan_.regions[region].dimension];
  return find(before, region);
}

Word* HaloStore::find(const Blocks& blocks, std::size_t region) const {
  const Step& step = steps_[schedule_.step_of(blocks) % steps_.size()];
  const auto slot = slot_of(step, blocks, region);
  if (Word* halo = slot ? step.halos[*slot].load() : nullptr) return halo;
  throw BadInput("the state that this run carries on from lacks a halo");
}

void HaloStore::for_each(std::uint64_t first_step, FunctionRef<void(const Halo&)> visit) const {
  const std::uint64_t end = closed_steps_;
  const std::uint64_t oldest = end - std::min<std::uint64_t>(end, steps_.size());
  for (std::uint64_t number = std::max(first_step, oldest); number < end; ++number) {
    const Step& step = steps_[number % steps_.size()];
    for (std::size_t slot = 0; slot < step.halos.size(); ++slot) {
      const std::size_t region = slot % pools_.size();
      const Word* const halo = step.halos[slot];
      if (halo != nullptr)
        visit({step.slabs[slot / pools_.size()], region, {halo, plan_.regions[region].words}});
    }
  }
}

}  // namespace gamesum::sliced
