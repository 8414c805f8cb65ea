#include "graph/model/names.hpp"

#include <bit>
#include <utility>

namespace gamesum {
namespace {

std::uint32_t hash_of_name(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
}

std::size_t slots_for(std::size_t names) { return std::bit_ceil(names + names / 3 + 8); }

}  // namespace

NameIndex::NameIndex(const NameList& names) : slots_(slots_for(names.size())) {
  for (std::uint32_t number = 0; number < names.size(); ++number) {
    place({hash_of_name(names[number]), number});
  }
}

std::optional<std::uint32_t> NameIndex::find(const NameList& names, std::string_view name) const {
  const Slot slot = slots_[search(names, name, hash_of_name(name))];
  if (slot.number == vacant) return std::nullopt;
  return slot.number;
}

std::uint32_t NameIndex::find_or_add(NameList& names, std::string_view name) {
  return find_or_add(names, name, hash_of_name(name));
}

// A search reads a slot, then a name's bounds, then its letters, and each misses the cache. Asking
// for each of the three for the whole batch at once lets the misses overlap.
std::vector<std::uint32_t> NameIndex::find_or_add_all(NameList& names, const NameList& batch) {
  std::vector<std::uint32_t> hashes(batch.size());
  std::vector<std::uint32_t> numbers(batch.size());
  for (std::uint32_t at = 0; at < batch.size(); ++at) {
    hashes[at] = hash_of_name(batch[at]);
    __builtin_prefetch(&slots_[hashes[at] & (slots_.size() - 1)]);
  }
  for (std::uint32_t at = 0; at < batch.size(); ++at) {
    numbers[at] = likely_number(hashes[at]);
    __builtin_prefetch(&names.bounds_[numbers[at]]);
  }
  for (const std::uint32_t number : numbers) {
    __builtin_prefetch(&names.letters_[names.bounds_[number]]);
  }
  for (std::uint32_t at = 0; at < batch.size(); ++at) {
    numbers[at] = find_or_add(names, batch[at], hashes[at]);
  }
  return numbers;
}

std::uint32_t NameIndex::find_or_add(NameList& names, std::string_view name, std::uint32_t hash) {
  Slot& slot = slots_[search(names, name, hash)];
  if (slot.number != vacant) return slot.number;
  slot = {hash, names.size()};
  names.push_back(name);
  if (const std::size_t wanted = slots_for(names.size()); wanted > slots_.size()) {
    for (const Slot old : std::exchange(slots_, std::vector<Slot>(wanted))) {
      if (old.number != vacant) place(old);
    }
  }
  return names.size() - 1;
}

// The first name with this hash, or 0.
std::uint32_t NameIndex::likely_number(std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask; slots_[at].number != vacant; at = (at + 1) & mask) {
    if (slots_[at].hash == hash) return slots_[at].number;
  }
  return 0;
}

// The slot that holds `name`, or the vacant one where it belongs.
std::size_t NameIndex::search(const NameList& names, std::string_view name,
                              std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.number == vacant || (slot.hash == hash && names[slot.number] == name)) return at;
  }
}

void NameIndex::place(Slot slot) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = slot.hash & mask;
  while (slots_[at].number != vacant) at = (at + 1) & mask;
  slots_[at] = slot;
}

}  // namespace gamesum
