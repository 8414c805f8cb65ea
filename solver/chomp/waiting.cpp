#include "solver/chomp/waiting.hpp"

#include <algorithm>
#include <cstring>

#include "gamesum/error.hpp"

namespace gamesum::chomp {
namespace {

constexpr std::uint64_t half_word = word_bits / 2;
constexpr std::uint64_t value_bits = 8 * sizeof(Layers::Value);
constexpr std::uint64_t values_per_word = word_bits / value_bits;

}  // namespace

std::vector<Word>& WaitingSlabs::list_of(std::uint64_t row) {
  if (row - first_row_ >= lists_.size()) lists_.resize(row - first_row_ + 1);
  return lists_[row - first_row_];
}

void WaitingSlabs::add(std::size_t layer, std::span<const Vertex> vertices,
                       std::span<const Layers::Value> values) {
  const std::uint64_t length = layers_.layout().row_bits();
  const std::scoped_lock lock(mutex_);
  for (std::size_t v = 0; v < vertices.size();) {
    const std::uint64_t stretch = vertices[v] / length;
    std::vector<Word>& list = list_of(stretch * layers_.count() + layer);
    if (!values.empty()) list.resize(ceil_div(length, values_per_word));
    for (; v < vertices.size() && vertices[v] - stretch * length < length; ++v) {
      const std::uint64_t place = vertices[v] - stretch * length;
      if (values.empty()) {
        if (list.empty() || list.back() >> half_word != 0) list.push_back(0);
        list.back() = list.back() << half_word | (place + 1);
      } else {
        list[place / values_per_word] |= Word{values[v]} << place % values_per_word * value_bits;
      }
    }
  }
}

void WaitingSlabs::deliver(std::uint64_t first, std::uint64_t end, Consumers consumers) {
  const auto fill = [&](Layers::Draft& draft) {
    const std::uint64_t stretch = draft.first / layers_.layout().row_bits();
    const std::uint64_t length = draft.end - draft.first;
    for (const auto [layer, first_bit] : draft.rows) {
      const std::uint64_t row = stretch * layers_.count() + layer - first_row_;
      if (row >= lists_.size() || lists_[row].empty()) continue;
      const std::vector<Word>& list = lists_[row];
      if (!draft.values.empty()) {
        std::memcpy(&draft.values[first_bit], list.data(),
                    std::min(length, list.size() * values_per_word) * sizeof(Layers::Value));
        continue;
      }
      for (const Word pair : list) {
        for (const Word place : {(pair >> half_word) - 1, (pair & low_bits(half_word)) - 1}) {
          if (place < length) set_bit(draft.p_positions, first_bit + place);
        }
      }
    }
  };
  layers_.deliver(first, end, fill, consumers);
  forget_before(end);
}

void WaitingSlabs::forget_before(std::uint64_t slab) {
  const std::uint64_t row =
      std::max(first_row_, slab / layers_.slabs_per_stretch() * layers_.count());
  for (; first_row_ < row && !lists_.empty(); ++first_row_) lists_.pop_front();
  first_row_ = row;
}

void WaitingSlabs::for_each_list(FunctionRef<void(const Halo&)> visit) const {
  for (std::uint64_t row = first_row_; const std::vector<Word>& list : lists_) {
    if (!list.empty()) visit({row, list.size(), list});
    ++row;
  }
}

std::span<Word> WaitingSlabs::adopt(std::uint64_t row, std::size_t length) {
  const bool is_waiting = first_row_ <= row && row < layers_.stretches() * layers_.count();
  if (!is_waiting || length > layers_.layout().row_bits()) throw BadInput(stray_halo);
  return list_of(row) = std::vector<Word>(length);
}

}  // namespace gamesum::chomp
